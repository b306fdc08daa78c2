import './general.css';
import { roleOf } from '../../schema/roles.ts';
import type { Shape } from '../../schema/shapes.ts';
import { element } from '../../view/dom.ts';
import { fieldOf, gridOf, isBrief, isDice, partsOf } from '../anatomy.ts';
import { labelOf } from '../words.ts';
import { boardIn } from './board-inputs.ts';
import { showGrid } from './grid.ts';
import { disc, type Showing, seatIn, wordsFor } from './showing.ts';

/** The places of a die's pips, in three rows of three. */
const PIPS = ['4', '26', '246', '0268', '02468', '023568'];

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
  const parts = partsOf(shape, value, '').filter(
    (part) => part.value !== null && !showing.hints.leaveOut?.includes(part.name),
  );
  const bySeat = parts.filter((part) => roleOf(part.shape) === 'by-seat');
  const show = (part: (typeof parts)[number]): HTMLElement => {
    const shown = showValue(showing, part.shape, part.name, part.value, was && fieldOf(was, part.name));
    return showing.board && boardIn(part.shape, part.name)?.name === showing.board.name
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
  const grid = gridOf(shape);
  if (grid) return showGrid(showing, grid, name, value, was);
  const items = (value as unknown[]).map((item) =>
    element('li', '', showValue(showing, shape.item, name, item)),
  );
  return element('ol', 'general-list', ...items);
}
