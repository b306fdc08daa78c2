import { outlineOf, type Scene, type Twin } from '../../../src/view/index.ts';
import {
  type Choice,
  currentThrow,
  type Known,
  legalChoices,
  legalMoves,
  type PieceChoice,
} from '../choices.ts';
import type { Opening } from '../hidden.ts';
import { GATE, holds, OFF, SECOND_LIFE, WATER } from '../squares.ts';
import type { Board, Move } from '../state.ts';
import { HOUSES } from './houses.ts';
import { areaOf, type Layout } from './layout.ts';
import type { Route } from './marks.ts';

export type ZenetScene = Scene<Board, Move, Opening>;

/** A legal move, with the target that plays it. */
export interface Offer extends Route {
  readonly target: string;
  readonly choice: PieceChoice;
}

const SQUARES = Array.from({ length: OFF - 1 }, (_, index) => index + 1);

/** What the viewer knows, while it has a move or a pass to choose. */
export function chooserOf({ state, viewer, openings, canChoose }: ZenetScene): Known | undefined {
  const opening = viewer === undefined ? undefined : openings[viewer];
  if (!canChoose || state.phase !== 'move' || viewer !== state.mover || !opening) return undefined;
  return { state, seat: viewer, opening };
}

/** The viewer's only move or pass, while it hides nothing. Otherwise the haste would tell. */
export function forcedIn(scene: ZenetScene): Choice | undefined {
  const known = chooserOf(scene);
  const [only, other] = known?.opening.hidden === 0n ? legalChoices(known) : [];
  return other ? undefined : only;
}

function holdsTwo({ state, seat, opening }: Known, square: number): boolean {
  return holds(state.visible[seat] & opening.hidden, square);
}

/** A target is a square's number. A ghost that shares its square with a visible friend has its own. */
export function offersFor(known: Known): Offer[] {
  return legalMoves(known).map((choice) => ({
    choice,
    from: choice.from,
    to: choice.from + currentThrow(known),
    target: choice.hidden && holdsTwo(known, choice.from) ? `${choice.from}-hidden` : `${choice.from}`,
  }));
}

/** The move that a target stands for: that of its piece, or else the only one that ends there. */
export function offerAt(offers: readonly Offer[], target: string): Offer | undefined {
  const ending = offers.filter(({ to }) => `${to}` === target);
  return offers.find((offer) => offer.target === target) ?? (ending.length === 1 ? ending[0] : undefined);
}

/** The viewer's piece at a target, legal or not, so that the rules can say why it can't move. */
export function pieceAt({ state, seat, opening }: Known, target: string): PieceChoice | undefined {
  const from = Number.parseInt(target, 10);
  const isVisible = holds(state.visible[seat], from) && !target.endsWith('hidden');
  return isVisible || holds(opening.hidden, from) ? { kind: 'move', from, hidden: !isVisible } : undefined;
}

export function placeTargets(twin: Twin, layout: Layout): void {
  for (const square of SQUARES) {
    const area = areaOf(layout, square);
    twin.place(`${square}`, layout.view.outline(outlineOf(area)));
    if (square < SECOND_LIFE || square >= GATE) continue;
    const rightHalf = { ...area, left: (area.left + area.right) / 2 + 0.06 };
    twin.place(`${square}-hidden`, layout.view.outline(outlineOf(rightHalf)));
  }
}

function wordsFor(offer: Offer | undefined): string[] {
  if (!offer) return [];
  if (offer.to === OFF) return ['can bear off'];
  return [offer.to === WATER ? 'can move into the water' : `can move to ${offer.to}`];
}

export function describeTargets(
  twin: Twin,
  scene: ZenetScene,
  offers: readonly Offer[],
  names: readonly string[],
): void {
  const known = chooserOf(scene);
  for (const square of SQUARES) {
    const occupants = [0, 1].flatMap((seat) => {
      const owner = seat === scene.viewer ? 'your' : names[seat];
      return [
        ...(holds(scene.state.visible[seat], square) ? [`${owner} piece`] : []),
        ...(holds(scene.openings[seat]?.hidden ?? 0n, square) ? [`${owner} hidden piece`] : []),
      ];
    });
    const describe = (target: string, words: string[]): void => {
      const offer = offers.find((candidate) => candidate.target === target);
      twin.describe(
        target,
        [`Square ${square}`, ...words, ...wordsFor(offer)].join(', '),
        offer !== undefined,
      );
    };
    const house = HOUSES[square];
    describe(`${square}`, [...(house ? [house.name] : []), occupants.join(' and ') || 'empty']);
    if (square < SECOND_LIFE || square > 25) continue;
    describe(`${square}-hidden`, ['your hidden piece']);
    twin.setPresent(`${square}-hidden`, known !== undefined && holdsTwo(known, square));
  }
}
