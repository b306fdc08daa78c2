import { bits, field, type Infer, isAccepted, type Knowledge, struct, uint } from '../../src/index.ts';
import { checkMove, throwOf } from './movement.ts';
import { squaresOf } from './squares.ts';
import type { Board } from './state.ts';

/** What a seat's commitment hides: its hidden squares, and the secret bits of its next throw. */
export const Opening = struct({ mask: uint(15), hidden: bits(25), salt: field });
export type Opening = Infer<typeof Opening>;

export type Known = Knowledge<Board, Opening>;

export interface PieceChoice {
  readonly kind: 'move';
  readonly from: number;
  readonly hidden: boolean;
}

export type Choice = PieceChoice | { readonly kind: 'pass' } | { readonly kind: 'answer' };

/** The four sticks as the mover sees them, a bit each. */
export function sticksOf({ state, opening }: Known): number {
  return state.sticks ^ opening.mask;
}

export function currentThrow(known: Known): number {
  return throwOf(sticksOf(known));
}

export function legalMoves(known: Known): PieceChoice[] {
  const { state, seat, opening } = known;
  const distance = currentThrow(known);
  const movable = (squares: bigint, hidden: boolean): PieceChoice[] =>
    squaresOf(squares)
      .filter((from) => isAccepted(checkMove(state, seat, opening.hidden, from, hidden, distance)))
      .map((from) => ({ kind: 'move', from, hidden }));
  return [...movable(state.visible[seat], false), ...movable(opening.hidden, true)];
}

/** Every choice that an awaited seat has. */
export function legalChoices(known: Known): Choice[] {
  if (known.state.phase === 'answer') return [{ kind: 'answer' }];
  const moves = legalMoves(known);
  return moves.length > 0 ? moves : [{ kind: 'pass' }];
}

/** The reason that an awaited seat can't make this choice, if there is one. */
export function refusalOf(known: Known, choice: Choice): string | undefined {
  const { state, seat, opening } = known;
  if (state.phase === 'over') return 'game-over';
  if (state.phase === 'answer') return choice.kind === 'answer' ? undefined : 'must-answer';
  if (choice.kind === 'answer') return 'nothing-to-answer';
  if (choice.kind === 'pass') return legalMoves(known).length > 0 ? 'must-move' : undefined;
  if (!Number.isInteger(choice.from) || choice.from < 1 || choice.from > 30) return 'no-piece';
  return checkMove(state, seat, opening.hidden, choice.from, choice.hidden, currentThrow(known)) || undefined;
}
