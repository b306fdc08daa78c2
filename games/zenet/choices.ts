import { isAccepted, type Knowledge } from '../../src/index.ts';
import { answer, move, type Opening, pass } from './hidden.ts';
import { throwOf } from './movement.ts';
import zenet from './rules.ts';
import { squaresOf } from './squares.ts';
import type { Board, Move } from './state.ts';

export type Known = Knowledge<Board, Opening>;

export interface PieceChoice {
  readonly kind: 'move';
  readonly from: number;
  readonly hidden: boolean;
}

export type Choice = PieceChoice | { readonly kind: 'pass' } | { readonly kind: 'answer' };

export function currentThrow({ state, opening }: Known): number {
  return throwOf(state.sticks ^ opening.mask);
}

/** What a choice tells the other seat, and the hidden squares that it leaves. */
export interface Resolved {
  readonly told: Move;
  readonly hidden: bigint;
}

function runRule({ state, seat, opening }: Known, choice: Choice): ReturnType<typeof move.run> {
  if (choice.kind === 'move') return move.run(opening, move.factsOf(state, seat), choice, 0);
  if (choice.kind === 'pass') return pass.run(opening, pass.factsOf(state, seat), {}, 0);
  return answer.run(opening, answer.factsOf(state, seat), {}, 0);
}

/** Undefined for an illegal choice. Bots ask this too often to have the engine check and commit to each. */
export function resolve(known: Known, choice: Choice): Resolved | undefined {
  const result = runRule(known, choice);
  if (typeof result === 'string') return undefined;
  const told: Move = { kind: 'pass', from: 0, distance: 0, again: false, ...result.told };
  const { hidden } = result.secret ?? known.opening;
  return isAccepted(zenet.check(known.state, known.seat, told)) ? { told, hidden } : undefined;
}

export function legalMoves(known: Known): PieceChoice[] {
  const movable = (squares: bigint, hidden: boolean): PieceChoice[] =>
    squaresOf(squares)
      .map((from) => ({ kind: 'move', from, hidden }) as const)
      .filter((choice) => resolve(known, choice));
  return [...movable(known.state.visible[known.seat], false), ...movable(known.opening.hidden, true)];
}

/** Every choice that an awaited seat has. */
export function legalChoices(known: Known): Choice[] {
  if (known.state.phase !== 'move') return [{ kind: 'answer' }];
  const moves = legalMoves(known);
  return moves.length > 0 ? moves : [{ kind: 'pass' }];
}
