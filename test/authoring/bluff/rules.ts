// Named moves that are too many for buttons, beside a grid that takes no clicks.
import {
  accept,
  array,
  blank,
  defineGame,
  list,
  nullable,
  oneOf,
  only,
  seatNumber,
  struct,
  tagged,
  uint,
} from '../../../src/index.ts';

const Move = tagged({
  bid: { count: uint(9), face: nullable(uint(99)) },
  liar: {},
  show: { dice: list(uint(6), 3) },
});
const State = struct({ marks: array(oneOf('P', 'p'), 64), mover: seatNumber(2), moves: list(Move, 9) });

export default defineGame({
  name: 'bluff',
  seats: 2,
  state: State,
  input: Move,
  setup: () => blank(State),
  awaited: ({ mover, moves }) => (moves.length < 9 ? only(mover) : 0),
  check: () => accept(),
  step: (state, inputs) => ({
    ...state,
    mover: 1 - state.mover,
    moves: [...state.moves, inputs[state.mover]],
  }),
  outcome: () => [1, 1],
});
