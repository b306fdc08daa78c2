import './general.css';
import type { Game } from '../../parts/game.ts';
import { roleOf } from '../../schema/roles.ts';
import type { Shape } from '../../schema/shapes.ts';
import { isAccepted } from '../../subset/verdict.ts';
import type { Scene, ViewHost } from '../../view/contract.ts';
import { element, steerByArrows } from '../../view/dom.ts';
import { fieldOf, gridOf, inWords, isBrief, isDice, labelOf, partsOf, rowsOf } from '../words.ts';
import type { BoardInputs } from './board-inputs.ts';

export interface Showing {
  readonly host: ViewHost;
  readonly scene: Scene;
  readonly game: Game;
  readonly board?: BoardInputs;
}

/** The places of a die's pips, in three rows of three. */
const PIPS = ['4', '26', '246', '0268', '02468', '023568'];

const wordsFor = ({ host }: Showing, shape: Shape, value: unknown): string =>
  inWords(
    shape,
    value,
    host.seats.map(({ name }) => name),
  );

function disc({ host }: Showing, seat: number): HTMLElement {
  const piece = element('span', 'general-disc');
  piece.style.setProperty('--colour', host.seats[seat].colour);
  // A letter as well as a colour, for those who can't tell the colours apart.
  piece.dataset.letter = host.seats[seat].name[0];
  return piece;
}

function seatIn({ host }: Showing, shape: Shape, value: unknown): number | undefined {
  const isSeat = roleOf(shape) === 'seat' || roleOf(shape) === 'owner';
  return isSeat && host.seats[value as number] ? (value as number) : undefined;
}

function scalar(showing: Showing, shape: Shape, name: string, value: unknown): HTMLElement {
  const words = wordsFor(showing, shape, value);
  if (isDice(name) && PIPS[(value as number) - 1]) {
    const pips = Array.from({ length: 9 }, (_, at) =>
      element('i', PIPS[(value as number) - 1].includes(`${at}`) ? 'pip' : ''),
    );
    return Object.assign(element('span', 'general-die', ...pips), { role: 'img', ariaLabel: words });
  }
  const seat = seatIn(showing, shape, value);
  return element('span', 'general-value', ...(seat === undefined ? [] : [disc(showing, seat)]), words);
}

function cellFace(showing: Showing, cell: Shape, value: unknown): Node | string {
  if (cell.kind === 'nullable') return value === null ? '' : cellFace(showing, cell.item, value);
  const seat = seatIn(showing, cell, value);
  if (seat !== undefined) return disc(showing, seat);
  if (cell.kind === 'bool') return value ? '●' : '';
  const isEmpty = roleOf(cell) === 'owner' || /^(empty|none|blank|unknown)$/.test(`${value}`);
  return isEmpty ? '' : wordsFor(showing, cell, value);
}

function grid(showing: Showing, shape: Shape, name: string, value: unknown, before: unknown): HTMLElement {
  const { rows, columns, cell } = gridOf(shape) as NonNullable<ReturnType<typeof gridOf>>;
  const { host, game, scene } = showing;
  const board = showing.board?.name === name ? showing.board : undefined;
  const [top, left] = board?.origin ?? [0, 0];
  const was = before === undefined ? undefined : rowsOf(before, columns);
  const squares = rowsOf(value, columns).flatMap((line, row) =>
    line.map((content, column) => {
      const hasChanged =
        was !== undefined && wordsFor(showing, cell, was[row][column]) !== wordsFor(showing, cell, content);
      const square = element('button', hasChanged ? 'changed' : '', cellFace(showing, cell, content));
      square.ariaLabel = `Row ${top + row}, column ${left + column}: ${wordsFor(showing, cell, content)}`;
      square.dataset.target = `${name}-${top + row}-${left + column}`;
      const input = board?.at(row, column);
      const isLegal =
        board && scene.canChoose && isAccepted(game.check(scene.state, scene.viewer as number, input));
      square.toggleAttribute('data-legal', Boolean(isLegal));
      square.ariaDisabled = `${!isLegal}`;
      if (board) square.onclick = () => host.play(input);
      return square;
    }),
  );
  steerByArrows(squares, columns);
  const numbers = (length: number, from: number, side: string): HTMLElement => {
    const marks = Array.from({ length }, (_, at) => element('span', '', `${from + at}`));
    return Object.assign(element('div', `general-axis ${side}`, ...marks), { ariaHidden: 'true' });
  };
  const slab = element(
    'div',
    'general-grid',
    numbers(columns, left, 'across'),
    numbers(rows, top, 'down'),
    element('div', 'general-squares', ...squares),
  );
  slab.style.setProperty('--rows', `${rows}`);
  slab.style.setProperty('--columns', `${columns}`);
  slab.classList.toggle('fresh', scene.steps.length > 0 && !host.reducedMotion);
  return Object.assign(slab, { role: 'group', ariaLabel: labelOf(name) });
}

/** One table for all the fields that hold a value for each seat. */
function seatTable(showing: Showing, parts: ReturnType<typeof partsOf>): HTMLElement {
  const heads = parts.map(({ name }) => Object.assign(element('th', '', labelOf(name)), { scope: 'col' }));
  const rows = showing.host.seats.map(({ name }, seat) => {
    const who = Object.assign(
      element('th', '', element('span', 'general-value', disc(showing, seat), name)),
      { scope: 'row' },
    );
    const cells = parts.map((part) =>
      element(
        'td',
        '',
        showValue(
          showing,
          (part.shape as { item: Shape }).item,
          `${part.name} of ${name}`,
          fieldOf(part.value, seat),
        ),
      ),
    );
    return element('tr', seat === showing.scene.viewer ? 'own' : '', who, ...cells);
  });
  return element(
    'table',
    'general-seats',
    element('thead', '', element('tr', '', element('th', '', 'Seat'), ...heads)),
    element('tbody', '', ...rows),
  );
}

function fields(showing: Showing, shape: Shape, value: unknown, was: unknown): HTMLElement {
  const parts = partsOf(shape, value, '');
  const bySeat = parts.filter((part) => roleOf(part.shape) === 'by-seat');
  const show = (part: (typeof parts)[number]): HTMLElement => {
    const shown = showValue(showing, part.shape, part.name, part.value, was && fieldOf(was, part.name));
    return part.name === showing.board?.name
      ? shown
      : element('div', 'general-field', element('span', 'general-label', labelOf(part.name)), shown);
  };
  const facts = parts.filter((part) => isBrief(part.shape)).map(show);
  return element(
    'div',
    'general-fields',
    ...(facts.length > 0 ? [element('div', 'general-facts', ...facts)] : []),
    ...parts.filter((part) => !isBrief(part.shape) && !bySeat.includes(part)).map(show),
    ...(bySeat.length > 0 ? [seatTable(showing, bySeat)] : []),
  );
}

/** Any value of a schema. `was` is the same value before the last move, to mark what that changed. */
export function showValue(
  showing: Showing,
  shape: Shape,
  name: string,
  value: unknown,
  was?: unknown,
): HTMLElement {
  if (shape.kind === 'nullable' && value !== null)
    return showValue(showing, shape.item, name, value, was ?? undefined);
  if (shape.kind === 'struct' || (shape.kind === 'tagged' && !isBrief(shape)))
    return fields(showing, shape, value, was);
  if (shape.kind !== 'array' && shape.kind !== 'list') return scalar(showing, shape, name, value);
  if (gridOf(shape)) return grid(showing, shape, name, value, was);
  const items = (value as unknown[]).map((item) =>
    element('li', '', showValue(showing, shape.item, name, item)),
  );
  return element('ol', 'general-list', ...items);
}
