import {
  accept,
  array,
  blank,
  defineGame,
  NO_OWNER,
  NOBODY,
  only,
  owner,
  refuse,
  seatNumber,
  struct,
  uint,
} from 'countersign';

const ROWS = 6;
const COLUMNS = 7;
const State = struct({
  board: array(array(owner(2), COLUMNS), ROWS),
  mover: seatNumber(2),
  discs: uint(ROWS * COLUMNS),
  winner: owner(2),
});

/** How many discs of the same seat follow this one in a direction. */
function run(board: number[][], row: number, column: number, down: number, right: number): number {
  let length = 0;
  while (board[row + down * (length + 1)]?.[column + right * (length + 1)] === board[row][column]) length++;
  return length;
}

export default defineGame({
  name: 'connect-four',
  seats: 2,
  state: State,
  input: struct({ column: uint(COLUMNS - 1) }),
  setup: () => blank(State),
  awaited: (state) =>
    state.winner !== NO_OWNER || state.discs === ROWS * COLUMNS ? NOBODY : only(state.mover),
  check: ({ board }, _seat, { column }) => (board[0][column] === NO_OWNER ? accept() : refuse('column-full')),
  step(state, inputs) {
    const { board, mover } = state;
    const { column } = inputs[mover];
    let row = ROWS - 1;
    while (board[row][column] !== NO_OWNER) row--;
    board[row][column] = mover;
    const connects = (down: number, right: number) =>
      run(board, row, column, down, right) + run(board, row, column, -down, -right) >= 3;
    if (connects(0, 1) || [-1, 0, 1].some((right) => connects(1, right))) state.winner = mover;
    state.discs++;
    state.mover = 1 - mover;
    return state;
  },
  outcome: ({ winner }) => [winner === 1 ? 0 : 1, winner === 0 ? 0 : 1],
});
