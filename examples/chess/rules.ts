// Chess. A threefold repetition and fifty idle moves draw at once, with no claim.
import {
  accept,
  array,
  bits,
  bool,
  bySeat,
  defineGame,
  digest,
  type Infer,
  list,
  NOBODY,
  nullable,
  oneOf,
  only,
  refuse,
  type Seat,
  seatNumber,
  struct,
  tagged,
  uint,
} from 'countersign';

/** Squares count along the ranks: a1 is 0, h1 is 7, h8 is 63. White is seat 0. */
const Square = uint(63);
const Piece = struct({
  side: seatNumber(2),
  kind: oneOf('pawn', 'knight', 'bishop', 'rook', 'queen', 'king'),
});
const PROMOTIONS = ['queen', 'rook', 'bishop', 'knight'] as const;
const Move = struct({ from: Square, to: Square, promotion: nullable(oneOf(...PROMOTIONS)) });
const FIFTY_MOVES = 100;

/** All that must be the same for a position to repeat. */
const Position = struct({
  board: array(nullable(Piece), 64),
  mover: seatNumber(2),
  castling: bySeat(struct({ short: bool, long: bool }), 2),
  /** The square that a pawn has just passed, if it can be taken there. */
  enPassant: nullable(Square),
});
const State = struct({
  position: Position,
  /** The digests of the earlier positions since the last capture or pawn move. */
  history: list(bits(256), FIFTY_MOVES),
  result: nullable(
    tagged({
      checkmate: { winner: seatNumber(2) },
      draw: { by: oneOf('stalemate', 'repetition', 'fifty-moves', 'bare-material') },
    }),
  ),
});
export type Move = Infer<typeof Move>;
export type Position = Infer<typeof Position>;
export type State = Infer<typeof State>;
type Board = Position['board'];
type Piece = Infer<typeof Piece>;

const around = (reach: number[]) => reach.flatMap((right) => reach.map((up) => ({ right, up })));
const LINES = around([-1, 0, 1]).filter(({ right, up }) => right !== 0 || up !== 0);
const LEAPS = around([-2, -1, 1, 2]).filter(({ right, up }) => Math.abs(right * up) === 2);
const DIRECTIONS = [...LINES, ...LEAPS];
const WORTH = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };
const BACK_RANK = ['rook', 'knight', 'bishop', 'queen', 'king', 'bishop', 'knight', 'rook'] as const;

const fileOf = (square: number) => square % 8;
const rankOf = (square: number) => Math.floor(square / 8);
const forward = (side: Seat) => (side === 0 ? 1 : -1);
const homeRank = (side: Seat) => (side === 0 ? 0 : 7);

/** How far a piece attacks in a direction. */
function reach({ side, kind }: Piece, right: number, up: number): number {
  if (Math.abs(right * up) === 2) return kind === 'knight' ? 1 : 0;
  if (kind === 'pawn') return right !== 0 && up === forward(side) ? 1 : 0;
  if (kind === 'king') return 1;
  return kind === 'queen' || kind === (right * up === 0 ? 'rook' : 'bishop') ? 7 : 0;
}

/** How many steps in a direction lead to the first piece, or else to the edge. */
function room(board: Board, from: number, right: number, up: number): number {
  let [file, rank, steps] = [fileOf(from) + right, rankOf(from) + up, 0];
  for (; file >= 0 && file < 8 && rank >= 0 && rank < 8; file += right, rank += up) {
    steps++;
    if (board[8 * rank + file]) break;
  }
  return steps;
}

function attacks(board: Board, from: number, piece: Piece): number[] {
  return DIRECTIONS.flatMap(({ right, up }) => {
    const length = Math.min(reach(piece, right, up), room(board, from, right, up));
    return Array.from({ length }, (_, step) => from + (step + 1) * (8 * up + right));
  });
}

function isAttacked(board: Board, square: number, side: Seat): boolean {
  return DIRECTIONS.some(({ right, up }) => {
    const steps = room(board, square, right, up);
    const piece = board[square + steps * (8 * up + right)];
    return steps > 0 && piece?.side === 1 - side && steps <= reach(piece, -right, -up);
  });
}

function kingOf({ board, mover }: Position): number {
  return board.findIndex((piece) => piece?.kind === 'king' && piece.side === mover);
}

function pawnTargets({ board, mover, enPassant }: Position, from: number, attacked: number[]): number[] {
  const targets = attacked.filter((to) => to === enPassant || board[to] !== null);
  const [one, two] = [from + 8 * forward(mover), from + 16 * forward(mover)];
  if (board[one]) return targets;
  const isUnmoved = rankOf(from) === homeRank(mover) + forward(mover);
  return isUnmoved && !board[two] ? [...targets, one, two] : [...targets, one];
}

function castlingTargets({ board, mover, castling }: Position, king: number): number[] {
  const isClear = (start: number, end: number) => board.slice(start, end).every((piece) => piece === null);
  const targets: number[] = [];
  if (castling[mover].short && isClear(king + 1, king + 3)) targets.push(king + 2);
  if (castling[mover].long && isClear(king - 3, king)) targets.push(king - 2);
  return targets.filter(
    (to) => ![king, Math.floor((king + to) / 2)].some((square) => isAttacked(board, square, mover)),
  );
}

/** Where the mover's piece could go, if its king's safety didn't count. */
function targetsOf(position: Position, from: number): number[] {
  const { board, mover } = position;
  const piece = board[from];
  if (piece?.side !== mover) return [];
  const targets = attacks(board, from, piece).filter((to) => board[to]?.side !== mover);
  if (piece.kind === 'pawn') return pawnTargets(position, from, targets);
  return piece.kind === 'king' ? [...targets, ...castlingTargets(position, from)] : targets;
}

function boardAfter({ board, mover, enPassant }: Position, { from, to, promotion }: Move): Board {
  const next = [...board];
  next[to] = promotion ? { side: mover, kind: promotion } : board[from];
  next[from] = null;
  if (board[from]?.kind === 'pawn' && to === enPassant) next[to - 8 * forward(mover)] = null;
  if (board[from]?.kind === 'king' && Math.abs(to - from) === 2) {
    const corner = to > from ? from + 3 : from - 4;
    next[Math.floor((from + to) / 2)] = board[corner];
    next[corner] = null;
  }
  return next;
}

function isSafe(position: Position, from: number, to: number, king = kingOf(position)): boolean {
  return !isAttacked(
    boardAfter(position, { from, to, promotion: null }),
    from === king ? to : king,
    position.mover,
  );
}

function promotes({ board, mover }: Position, from: number, to: number): boolean {
  return board[from]?.kind === 'pawn' && rankOf(to) === homeRank(1 - mover);
}

export function positionAfter(position: Position, move: Move): Position {
  const { from, to } = move;
  const board = boardAfter(position, move);
  const castling = position.castling.map(({ short, long }, side) => {
    const isKept = (file: number) => [file, 4].every((at) => ![from, to].includes(8 * homeRank(side) + at));
    return { short: short && isKept(7), long: long && isKept(0) };
  });
  const next = { board, mover: 1 - position.mover, castling, enPassant: null };
  if (board[to]?.kind !== 'pawn' || Math.abs(to - from) !== 16) return next;
  const open = { ...next, enPassant: Math.floor((from + to) / 2) };
  const takes = (at: number) =>
    board[at]?.kind === 'pawn' &&
    targetsOf(open, at).includes(open.enPassant) &&
    isSafe(open, at, open.enPassant);
  return [to - 1, to + 1].some(takes) ? open : next;
}

/** Nobody can mate with a lone knight, or with bishops that all keep to one colour. */
function isBare(board: Board): boolean {
  const squares = board
    .map((_, square) => square)
    .filter((square) => board[square] && board[square].kind !== 'king');
  const colourOf = (square: number) => (fileOf(square) + rankOf(square)) % 2;
  if (squares.length === 1 && board[squares[0]]?.kind === 'knight') return true;
  return squares.every(
    (square) => board[square]?.kind === 'bishop' && colourOf(square) === colourOf(squares[0]),
  );
}

function resultOf(position: Position, history: bigint[]): State['result'] {
  const { board, mover } = position;
  const king = kingOf(position);
  const canMove = board.some((_, from) =>
    targetsOf(position, from).some((to) => isSafe(position, from, to, king)),
  );
  if (!canMove)
    return isAttacked(board, king, mover)
      ? { kind: 'checkmate', winner: 1 - mover }
      : { kind: 'draw', by: 'stalemate' };
  const now = digest(Position, position);
  if (history.filter((earlier) => earlier === now).length >= 2) return { kind: 'draw', by: 'repetition' };
  if (history.length === FIFTY_MOVES) return { kind: 'draw', by: 'fifty-moves' };
  return isBare(board) ? { kind: 'draw', by: 'bare-material' } : null;
}

export function legalMoves(position: Position): Move[] {
  return position.board.flatMap((_, from) =>
    targetsOf(position, from)
      .filter((to) => isSafe(position, from, to))
      .flatMap((to) =>
        (promotes(position, from, to) ? PROMOTIONS : [null]).map((promotion) => ({ from, to, promotion })),
      ),
  );
}

function setup(): State {
  const board = Array.from({ length: 64 }, (_, square): Board[number] => {
    const side = square < 32 ? 0 : 1;
    const depth = Math.abs(rankOf(square) - homeRank(side));
    return depth > 1 ? null : { side, kind: depth === 0 ? BACK_RANK[fileOf(square)] : 'pawn' };
  });
  const castling = [0, 1].map(() => ({ short: true, long: true }));
  return { position: { board, mover: 0, castling, enPassant: null }, history: [], result: null };
}

export default defineGame({
  name: 'chess',
  seats: 2,
  state: State,
  input: Move,
  setup,
  awaited: ({ position, result }) => (result ? NOBODY : only(position.mover)),
  check({ position }, seat, { from, to, promotion }) {
    if (position.board[from]?.side !== seat) return refuse('not-your-piece');
    if (!targetsOf(position, from).includes(to)) return refuse('out-of-reach');
    if (promotes(position, from, to) !== (promotion !== null)) return refuse('wrong-promotion');
    return isSafe(position, from, to) ? accept() : refuse('king-in-check');
  },
  step(state, moves) {
    const { board, mover } = state.position;
    const move = moves[mover];
    const isProgress = board[move.from]?.kind === 'pawn' || board[move.to] !== null;
    const history = isProgress ? [] : [...state.history, digest(Position, state.position)];
    const position = positionAfter(state.position, move);
    return { position, history, result: resultOf(position, history) };
  },
  outcome: ({ result }) =>
    [0, 1].map((seat) => (result?.kind === 'checkmate' && result.winner !== seat ? 0 : 1)),
  moves: ({ position }) => legalMoves(position),
  evaluate: ({ position }, seat) =>
    position.board.reduce(
      (sum, piece) => sum + (piece ? WORTH[piece.kind] * (piece.side === seat ? 1 : -1) : 0),
      0,
    ),
});
