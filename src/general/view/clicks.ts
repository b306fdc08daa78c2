import type { Game } from '../../parts/game.ts';
import { isAccepted } from '../../subset/verdict.ts';
import type { Scene, ViewHost } from '../../view/contract.ts';
import { fieldOf } from '../anatomy.ts';
import { legalInputs } from '../choices.ts';
import type { BoardInputs } from './board-inputs.ts';

/** What clicks on the board do in one scene. */
export interface Clicks {
  readonly hint: string;
  /** The square of the piece that has been picked up. */
  readonly picked?: number;
  /** The legal inputs to offer as buttons, since clicks can't give them or can't tell them apart. */
  readonly offered: readonly unknown[];
  isLegal(square: number): boolean;
  click(square: number): void;
}

/** The squares clicked so far towards a move. */
export type Picks = readonly [from?: number, to?: number];

export function singleClicks(game: Game, board: BoardInputs, host: ViewHost, scene: Scene): Clicks {
  const inputAt = (square: number): unknown =>
    board.at(Math.floor(square / board.columns), square % board.columns);
  return {
    hint: `Pick a ${board.kind}.`,
    offered: [],
    isLegal: (square) =>
      scene.canChoose && isAccepted(game.check(scene.state, scene.viewer as number, inputAt(square))),
    click: (square) => void host.play(inputAt(square)),
  };
}

/** A click picks up a piece, and a second puts it down. `pick` draws the board again with other picks. */
export function fromToClicks(
  game: Game,
  host: ViewHost,
  scene: Scene,
  [from, to]: Picks,
  pick: (picks: Picks) => void,
): Clicks {
  const legal = scene.canChoose ? (legalInputs(game, scene.state, scene.viewer as number) ?? []) : [];
  const startingAt = (square: number | undefined): unknown[] =>
    legal.filter((input) => fieldOf(input, 'from') === square);
  const endingAt = (square: number): unknown[] =>
    from === undefined ? [] : startingAt(from).filter((input) => fieldOf(input, 'to') === square);
  return {
    hint: from === undefined ? 'Pick a piece.' : to === undefined ? 'Pick where it goes.' : 'Pick a move.',
    picked: from,
    offered: to === undefined ? startingAt(undefined) : endingAt(to),
    isLegal: (square) => (from === undefined ? startingAt(square) : endingAt(square)).length > 0,
    click(square): void {
      const [only, other] = endingAt(square);
      if (other) pick([from, square]);
      else if (only) void host.play(only);
      else pick(square !== from && startingAt(square).length > 0 ? [square] : []);
    },
  };
}
