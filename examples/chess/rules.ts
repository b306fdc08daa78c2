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
  pick,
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
type Kind = Infer<typeof Piece>['kind'];

const STRAIGHT = [
  [0, 1],
  [1, 0],
  [0, -1],
  [-1, 0],
];
const DIAGONAL = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];
const LEAPS = DIAGONAL.flatMap(([x, y]) => [
  [x, 2 * y],
  [2 * x, y],
]);
const MOVEMENT = {
  knight: { directions: LEAPS, range: 1 },
  bishop: { directions: DIAGONAL, range: 7 },
  rook: { directions: STRAIGHT, range: 7 },
  queen: { directions: [...STRAIGHT, ...DIAGONAL], range: 7 },
  king: { directions: [...STRAIGHT, ...DIAGONAL], range: 1 },
};
const OFFICERS = ['knight', 'bishop', 'rook', 'queen', 'king'] as const;
const BACK_RANK = ['rook', 'knight', 'bishop', 'queen', 'king', 'bishop', 'knight', 'rook'] as const;

const fileOf = (square: number) => square % 8;
const rankOf = (square: number) => Math.floor(square / 8);
const forward = (side: Seat) => (side === 0 ? 1 : -1);
const homeRank = (side: Seat) => (side === 0 ? 0 : 7);

function shifted(square: number, right: number, up: number): number | null {
  const [file, rank] = [fileOf(square) + right, rankOf(square) + up];
  return file >= 0 && file < 8 && rank >= 0 && rank < 8 ? 8 * rank + file : null;
}

function holds(board: Board, square: number, side: Seat, kind: Kind): boolean {
  const piece = board[square];
  return piece?.side === side && piece.kind === kind;
}

/** The squares that a piece of this kind would attack from here. */
function attacks(board: Board, from: number, side: Seat, kind: Kind): number[] {
  if (kind === 'pawn')
    return [-1, 1].map((right) => shifted(from, right, forward(side))).filter((to) => to !== null);
  const { directions, range } = MOVEMENT[kind];
  const squares: number[] = [];
  for (const [right, up] of directions) {
    for (let distance = 1; distance <= range; distance++) {
      const to = shifted(from, right * distance, up * distance);
      if (to === null) break;
      squares.push(to);
      if (board[to]) break;
    }
  }
  return squares;
}

/** A square is attacked by a knight if a knight on it would attack one, and so on. */
function isAttacked(board: Board, square: number, side: Seat): boolean {
  const seesEnemy = (kind: Kind) =>
    attacks(board, square, side, kind).some((from) => holds(board, from, 1 - side, kind));
  return seesEnemy('pawn') || OFFICERS.some(seesEnemy);
}

function isInCheck(board: Board, side: Seat): boolean {
  return isAttacked(
    board,
    board.findIndex((piece) => piece?.kind === 'king' && piece.side === side),
    side,
  );
}

function pawnTargets({ board, mover, enPassant }: Position, from: number): number[] {
  const targets = attacks(board, from, mover, 'pawn').filter(
    (to) => to === enPassant || board[to]?.side === 1 - mover,
  );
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
  if (piece.kind === 'pawn') return pawnTargets(position, from);
  const targets = attacks(board, from, mover, piece.kind).filter((to) => board[to]?.side !== mover);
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

function isSafe(position: Position, from: number, to: number): boolean {
  return !isInCheck(boardAfter(position, { from, to, promotion: null }), position.mover);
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
  const takes = (at: number) => holds(board, at, open.mover, 'pawn') && isSafe(open, at, open.enPassant);
  return attacks(board, open.enPassant, position.mover, 'pawn').some(takes) ? open : next;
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
  const canMove = board.some((_, from) => targetsOf(position, from).some((to) => isSafe(position, from, to)));
  if (!canMove)
    return isInCheck(board, mover)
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
  sample: ({ position }, _seat, random) => pick(legalMoves(position), random),
});
