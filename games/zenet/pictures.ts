import { GATE, SECOND_LIFE, WATER } from './squares.ts';

export const COLOURS = ['#17a8a0', '#d2512f'];

/** `c` is a cone and `s` a spool, in capitals when hidden; `.` is an empty square. */
type Row = string;

const INK = '#5a3a1c';
const GOLD = '#b9821f';
const PAINTS =
  '<defs><linearGradient id="s"><stop stop-color="#fff" stop-opacity=".1"/><stop offset=".3" stop-color="#fff" stop-opacity=".45"/><stop offset=".6" stop-opacity="0"/><stop offset="1" stop-opacity=".4"/></linearGradient>' +
  '<linearGradient id="n" x2="0" y2="1"><stop stop-color="#171a3d"/><stop offset=".45" stop-color="#6b3657"/><stop offset=".7" stop-color="#e59a4c"/></linearGradient></defs>';
const SHAPES: Record<string, string> = {
  c: 'M-9 0Q0 6 9 0L2.5-20A4 4 0 1 0-2.5-20Z',
  s: 'M-9 0Q0 6 9 0V-3Q1-9 9-15V-18Q0-23-9-18V-15Q-1-9-9-3Z',
};
const EMBLEMS: Record<number, string> = {
  [SECOND_LIFE]: `<path d="M0 11V-1M-6 1H6M0 0C-9-13 9-13 0 0" stroke="${GOLD}"/>`,
  [GATE]: `<path d="M-7 10V-2A7 7 0 0 1 7-2V10M-10 10H10" stroke="${GOLD}"/>`,
  [WATER]:
    '<path d="M-10-5l4-3 4 3 4-3 4 3 4-3M-10 2l4-3 4 3 4-3 4 3 4-3M-10 9l4-3 4 3 4-3 4 3 4-3" stroke="#2f7fb5"/>',
};

function svg(width: number, height: number, body: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" text-anchor="middle">${PAINTS}${body}</svg>`;
}

function placed(x: number, y: number, scale: number | string, body: string): string {
  return `<g transform="translate(${x.toFixed(1)} ${y.toFixed(1)}) scale(${scale})">${body}</g>`;
}

function piece(letter: string): string {
  const shape = SHAPES[letter.toLowerCase()];
  if (!shape) return '';
  const colour = COLOURS[letter.toLowerCase() === 'c' ? 0 : 1];
  if (letter !== letter.toLowerCase()) {
    return `<path d="${shape}" fill="${colour}" fill-opacity=".3" stroke="${colour}" stroke-dasharray="2 1.5"/>`;
  }
  return `<ellipse cx="2" cy="1.5" rx="11" ry="4" opacity=".25"/><path d="${shape}" fill="${colour}"/><path d="${shape}" fill="url(#s)"/>`;
}

function emblem(square: number): string {
  return `<g fill="none" stroke-width="2" stroke-linecap="round">${EMBLEMS[square] ?? ''}</g>`;
}

function tile(square: number): string {
  return square % 2 === 0 ? '#e6cf9f' : '#f4e6c4';
}

/** A run of squares that starts at `first`, with an arrow for a move from one to another. */
export function strip(first: number, row: Row, [from, to]: readonly [number, number]): string {
  const centre = (square: number): number => 22 + 36 * (square - first);
  const squares = [...row].map((letter, index) =>
    placed(
      centre(first + index),
      38,
      1,
      `<rect x="-17.5" y="-18" width="35" height="36" rx="2" fill="${tile(first + index)}"/>${emblem(first + index)}` +
        `${placed(0, 10, 1, piece(letter))}<text y="29" font-size="9" fill="#f4e6c4">${first + index}</text>`,
    ),
  );
  const [start, end] = [centre(from), centre(to)];
  const arrow = `<path d="M${start} 19C${start} 2 ${end} 2 ${end} 19m-4-5 4 5 3-6" fill="none" stroke="#ffd569" stroke-width="2" stroke-linecap="round"/>`;
  const width = 8 + 36 * row.length;
  return svg(
    width,
    72,
    `<rect width="${width}" height="72" rx="6" fill="${INK}"/>${squares.join('')}${arrow}`,
  );
}

function stick(isMarked: boolean): string {
  const marks = isMarked ? `<path d="M-3-9h6M-3 0h6M-3 9h6" stroke="#b23a1c" stroke-width="2"/>` : '';
  return `<rect x="-4" y="-18" width="8" height="36" rx="4" fill="${isMarked ? '#f7ecd0' : '#2b1a0c'}" stroke="#c9a566" stroke-width=".6"/>${marks}`;
}

/** Two falls of the sticks, with what they count. */
export function throws(): string {
  const fall = (left: number, marked: number, count: number): string =>
    [0, 1, 2, 3].map((index) => placed(left + 13 * index, 28, 1, stick(index < marked))).join('') +
    `<text x="${left + 68}" y="35" font-size="20" fill="#ffd569">= ${count}</text>`;
  return svg(
    224,
    56,
    `<rect width="224" height="56" rx="6" fill="${INK}"/>${fall(16, 3, 3)}${fall(126, 0, 5)}`,
  );
}

/** The middle of the board at dusk. */
export function cover(): string {
  const rows = [
    { squares: [3, 4, 5, 6, 7, 8], pieces: '.s.cs.' },
    { squares: [18, 17, 16, 15, 14, 13], pieces: 's.C..c' },
    { squares: [23, 24, 25, 26, 27, 28], pieces: '.c...s' },
  ];
  const scaleAt = (row: number): number => 360 / (9.6 - row);
  const at = (column: number, row: number): [number, number] => [
    150 + (column - 3) * scaleAt(row),
    4.8 * scaleAt(row) - 92,
  ];
  const patch = (corners: number[][], fill: string): string =>
    `<path d="M${corners.map(([column, row]) => at(column, row).map((value) => value.toFixed(1))).join('L')}Z" fill="${fill}" stroke="${INK}"/>`;
  const box = (left: number, top: number, right: number, bottom: number, fill: string): string =>
    patch(
      [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ],
      fill,
    );
  const cells = rows.flatMap(({ squares, pieces }, row) =>
    squares.map((square, column) => {
      const [x, y] = at(column + 0.5, row + 0.55);
      const scale = scaleAt(row + 0.5) / 34;
      return {
        floor:
          box(column, row, column + 1, row + 1, tile(square)) +
          placed(x, y, `${scale.toFixed(2)} ${(scale * 0.7).toFixed(2)}`, emblem(square)),
        piece: placed(x, y, (scale * 1.2).toFixed(2), piece(pieces[column])),
      };
    }),
  );
  const sky =
    '<rect width="300" height="200" fill="url(#n)"/><circle cx="232" cy="40" r="15" fill="#ffe3a1"/>' +
    '<path d="M10 90 68 32l58 58zM98 90l38-36 38 36z" fill="#3a2238"/><path d="M68 32l58 58H84zM136 54l38 36h-28z" fill="#a35f45"/>' +
    '<rect y="84" width="300" height="116" fill="#3b2416"/>';
  const body = box(-0.15, -0.15, 6.15, 3.6, '#24150a') + box(-0.15, -0.15, 6.15, 3.15, '#7a4a22');
  return svg(
    300,
    200,
    sky + body + cells.map(({ floor }) => floor).join('') + cells.map((cell) => cell.piece).join(''),
  );
}
