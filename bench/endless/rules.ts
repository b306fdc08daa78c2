// No built-in game lasts 5,000 turns. In this one, two seats add to a count for as long as they like.
import { accept, blank, defineGame, only, seatNumber, struct, uint } from '../../src/index.ts';

const LAP = 1000;
const State = struct({ mover: seatNumber(2), count: uint(LAP - 1) });

export default defineGame({
  name: 'endless',
  seats: 2,
  state: State,
  input: struct({ add: uint(3) }),
  setup: () => blank(State),
  awaited: ({ mover }) => only(mover),
  check: () => accept(),
  step(state, inputs) {
    state.count = (state.count + inputs[state.mover].add) % LAP;
    state.mover = 1 - state.mover;
    return state;
  },
  outcome: () => [1, 1],
});
