import type { Hints } from '../../parts/guide.ts';
import { roleOf } from '../../schema/roles.ts';
import type { Shape } from '../../schema/shapes.ts';
import type { Scene, ViewHost } from '../../view/contract.ts';
import { element } from '../../view/dom.ts';
import { inWords } from '../words.ts';
import type { Clicks } from './clicks.ts';

/** What one drawing of the table goes by. */
export interface Showing {
  readonly host: ViewHost;
  readonly scene: Scene;
  readonly hints: Hints;
  /** The grid that takes clicks or hints: its field's name, and what its first row and column are called. */
  readonly board?: { readonly name: string; readonly origin: readonly [number, number] };
  readonly clicks?: Clicks;
  /** False when the same scene is drawn again. */
  readonly isFresh: boolean;
}

export function wordsFor(
  { host, hints }: Pick<Showing, 'host' | 'hints'>,
  shape: Shape,
  value: unknown,
): string {
  return inWords(
    shape,
    value,
    host.seats.map(({ name }) => name),
    hints,
  );
}

export function disc({ host }: Showing, seat: number): HTMLElement {
  const piece = element('span', 'general-disc');
  piece.style.setProperty('--colour', host.seats[seat].colour);
  // A letter as well as a colour, for those who can't tell the colours apart.
  piece.dataset.letter = host.seats[seat].name[0];
  return piece;
}

export function seatIn({ host }: Showing, shape: Shape, value: unknown): number | undefined {
  const isSeat = roleOf(shape) === 'seat' || roleOf(shape) === 'owner';
  return isSeat && host.seats[value as number] ? (value as number) : undefined;
}
