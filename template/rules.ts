// Three in a row. All but `setup` is also compiled to Solidity, so it keeps to the rules subset.
import {
  accept,
  array,
  blank,
  defineGame,
  type Infer,
  NO_OWNER,
  NOBODY,
  only,
  owner,
  refuse,
  type Seat,
  seatNumber,
  struct,
  uint,
} from 'countersign';

const SIZE = 3;

const State = struct({
  board: array(array(owner(2), SIZE), SIZE),
  mover: seatNumber(2),
  moves: uint(SIZE * SIZE),
  winner: owner(2),
});
type State = Infer<typeof State>;

function hasLine({ board }: State, seat: Seat, row: number, column: number): boolean {
  const counts = [0, 0, 0, 0];
  for (let at = 0; at < SIZE; at++) {
    if (board[row][at] === seat) counts[0]++;
    if (board[at][column] === seat) counts[1]++;
    if (board[at][at] === seat) counts[2]++;
    if (board[at][SIZE - 1 - at] === seat) counts[3]++;
  }
  for (const count of counts) if (count === SIZE) return true;
  return false;
}

export default defineGame({
  name: 'three-in-a-row',
  seats: 2,
  state: State,
  input: struct({ row: uint(SIZE - 1), column: uint(SIZE - 1) }),
  setup: () => blank(State),
  awaited: ({ winner, moves, mover }) =>
    winner !== NO_OWNER || moves === SIZE * SIZE ? NOBODY : only(mover),
  check: ({ board }, _seat, { row, column }) =>
    board[row][column] === NO_OWNER ? accept() : refuse('taken'),
  step(state, inputs) {
    const seat = state.mover;
    const { row, column } = inputs[seat];
    state.board[row][column] = seat;
    state.moves++;
    if (hasLine(state, seat, row, column)) state.winner = seat;
    state.mover = 1 - seat;
    return state;
  },
  // Shares of the pot, as weights: a draw is [1, 1].
  outcome: ({ winner }) => [winner === 1 ? 0 : 1, winner === 0 ? 0 : 1],
});
