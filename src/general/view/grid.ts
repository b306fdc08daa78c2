import { roleOf } from '../../schema/roles.ts';
import type { Shape } from '../../schema/shapes.ts';
import { element, steerByArrows } from '../../view/dom.ts';
import { type Grid, partsOf } from '../anatomy.ts';
import { labelOf } from '../words.ts';
import { disc, type Showing, seatIn, wordsFor } from './showing.ts';

/** A cell's glyph, in the colour of its seat if it has one. */
function glyphOf(showing: Showing, cell: Shape, value: unknown): HTMLElement | undefined {
  const { glyphs = {} } = showing.hints;
  const parts = partsOf(cell, value, '');
  const named = parts.find(
    (part) => part.shape.kind === 'enum' && Object.hasOwn(glyphs, part.value as string),
  );
  if (!named) return undefined;
  const [seat] = parts.flatMap((part) => seatIn(showing, part.shape, part.value) ?? []);
  const glyph = element('span', 'general-glyph', glyphs[named.value as string]);
  if (seat !== undefined) glyph.style.color = showing.host.seats[seat].colour;
  return glyph;
}

function cellFace(showing: Showing, cell: Shape, value: unknown): Node | string {
  if (cell.kind === 'nullable') return value === null ? '' : cellFace(showing, cell.item, value);
  const seat = seatIn(showing, cell, value);
  if (seat !== undefined) return disc(showing, seat);
  if (cell.kind === 'bool') return value ? '●' : '';
  const isEmpty = roleOf(cell) === 'owner' || /^(empty|none|blank|unknown)$/.test(`${value}`);
  return glyphOf(showing, cell, value) ?? (isEmpty ? '' : wordsFor(showing, cell, value));
}

/** The squares in the order in which they are drawn, from the top left. */
function drawingOrder({ hints, scene }: Showing, { rows, columns }: Grid, isBoard: boolean): number[] {
  const squares = Array.from({ length: rows * columns }, (_, square) => square);
  if (!isBoard || !hints.facesSeats) return squares;
  const upwards = squares.map((at) => (rows - 1 - Math.floor(at / columns)) * columns + (at % columns));
  return scene.viewer === 1 ? upwards.reverse() : upwards;
}

function axis(side: string, marks: readonly string[]): HTMLElement {
  const made = element('div', `general-axis ${side}`, ...marks.map((mark) => element('span', '', mark)));
  return Object.assign(made, { ariaHidden: 'true' });
}

/** `before` is the same grid before the last move. */
export function showGrid(
  showing: Showing,
  grid: Grid,
  name: string,
  value: unknown,
  before: unknown,
): HTMLElement {
  const { rows, columns, cell } = grid;
  const { host, scene, hints, board } = showing;
  const isBoard = board?.name === name;
  const clicks = isBoard ? showing.clicks : undefined;
  const nameOf = isBoard ? hints.squareName : undefined;
  const [top, left] = isBoard ? board.origin : [0, 0];
  const rowOf = (square: number): number => top + Math.floor(square / columns);
  const columnOf = (square: number): number => left + (square % columns);
  const [cells, was] = [value, before ?? value].map((all) => (all as unknown[]).flat());
  const order = drawingOrder(showing, grid, isBoard);
  const squares = order.map((at) => {
    const words = wordsFor(showing, cell, cells[at]);
    const square = element('button', '', cellFace(showing, cell, cells[at]));
    square.classList.toggle('changed', words !== wordsFor(showing, cell, was[at]));
    square.classList.toggle(
      'dark',
      isBoard && hints.isChequered === true && (rowOf(at) + columnOf(at)) % 2 === 0,
    );
    square.ariaLabel = `${nameOf?.(at) ?? `Row ${rowOf(at)}, column ${columnOf(at)}`}: ${words}`;
    square.dataset.target = nameOf?.(at) ?? `${name}-${rowOf(at)}-${columnOf(at)}`;
    const isLegal = clicks?.isLegal(at) ?? false;
    square.toggleAttribute('data-legal', isLegal);
    // Another piece may be picked up in place of the one in hand.
    square.ariaDisabled = `${!isLegal && clicks?.picked === undefined}`;
    if (clicks?.picked === at) square.ariaPressed = 'true';
    if (clicks) square.onclick = () => clicks.click(at);
    return square;
  });
  steerByArrows(squares, columns);
  const across = order.slice(0, columns).map((at) => nameOf?.(at).replace(/\d/g, '') ?? `${columnOf(at)}`);
  const down = order
    .filter((_, place) => place % columns === 0)
    .map((at) => nameOf?.(at).replace(/\D/g, '') ?? `${rowOf(at)}`);
  const slab = element(
    'div',
    'general-grid',
    axis('across', across),
    axis('down', down),
    element('div', 'general-squares', ...squares),
  );
  slab.style.setProperty('--rows', `${rows}`);
  slab.style.setProperty('--columns', `${columns}`);
  slab.classList.toggle('fresh', showing.isFresh && scene.steps.length > 0 && !host.reducedMotion);
  slab.classList.toggle('chequered', isBoard && hints.isChequered === true);
  slab.classList.toggle('aiming', clicks?.picked !== undefined);
  return Object.assign(slab, { role: 'group', ariaLabel: labelOf(name) });
}
