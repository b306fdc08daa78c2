import { accept, bool, defineGame, draw, everyone, NOBODY, struct, uint } from '../../src/index.ts';

/** Every seat names a number, then all throw. It has secrets and up to four seats, and needs no prover. */
export const dice = defineGame({
  name: 'dice',
  seats: [2, 4],
  options: { rounds: { min: 1, max: 200, default: 3 } },
  state: struct({ seats: uint(255), left: uint(255), throwing: bool, sum: uint(65_535) }),
  input: struct({ named: uint(65_535) }),
  setup: ({ rounds }, seats) => ({ seats, left: rounds, throwing: false, sum: 0 }),
  awaited: ({ seats, left, throwing }) => (left === 0 || throwing ? NOBODY : everyone(seats)),
  check: () => accept(),
  step: (state, inputs) => ({
    ...state,
    throwing: true,
    sum: inputs.reduce((sum, { named }) => sum ^ named, state.sum),
  }),
  isChance: ({ throwing }) => throwing,
  roll: (state, roll) => ({
    ...state,
    throwing: false,
    left: state.left - 1,
    sum: state.sum ^ draw(roll, 0, 6),
  }),
  outcome: ({ seats, sum }) => [0, 1, 2, 3].map((seat) => (seat === sum % seats ? 1 : 0)),
});

/** The bot never repeats itself, so a seat that forgot its input would send another. */
export const DICE = {
  loadKit: async () => ({ game: dice }),
  chooseForBot: () => ({ named: crypto.getRandomValues(new Uint16Array(1))[0] }),
};
