// Two seats pass four times. Leaving costs only 5 of one's 100 chips, and with `pays` off nobody gets anything.
import { accept, array, bool, defineGame, has, NOBODY, only, struct, uint } from '../../../src/index.ts';

export default defineGame({
  name: 'chips',
  seats: 2,
  options: { pays: { values: [true, false], default: true } },
  state: struct({ passes: uint(4), chips: array(uint(200), 2) }),
  input: bool,
  setup: ({ pays }) => ({ passes: 0, chips: pays ? [100, 100] : [0, 0] }),
  awaited: ({ passes }) => (passes === 4 ? NOBODY : only(passes % 2)),
  check: () => accept(),
  step(state) {
    state.passes += 1;
    return state;
  },
  forfeit(state, seats) {
    state.passes = 4;
    state.chips = has(seats, 0) ? [95, 105] : [105, 95];
    return state;
  },
  outcome: ({ chips }) => chips,
});
