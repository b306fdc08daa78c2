import { LOOKS } from './looks.ts';

/** An owner and its troops, with any hidden ones. */
type Army = readonly [owner: number, troops: number | string, hidden?: number];

const FONT = 'font-family="system-ui,sans-serif" font-weight="700" text-anchor="middle"';
const PAINTS = LOOKS.map(
  ({ land, colour, pattern }, owner) =>
    `<pattern id="l${owner}" width="10" height="10" patternUnits="userSpaceOnUse" patternTransform="scale(.8)">` +
    `<rect width="10" height="10" fill="${land}"/><path d="${pattern}" fill="none" stroke="${colour}" opacity=".25"/></pattern>`,
).join('');
const SEA =
  '<radialGradient id="s" r=".75"><stop stop-color="#3590a4"/><stop offset="1" stop-color="#14405a"/></radialGradient>';

function svg(width: number, height: number, radius: number, body: string): string {
  const sea = `<rect width="${width}" height="${height}" rx="${radius}" fill="url(#s)"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ${FONT}><defs>${PAINTS}${SEA}</defs>${sea}${body}</svg>`;
}

function piece(x: number, y: number, [owner, troops, hidden]: Army, scale = 1.1): string {
  const { emblem, colour, deep, ink } = LOOKS[owner];
  const layer = (lift: number, paint: string): string =>
    `<path d="${emblem}" transform="translate(0 ${-lift})" fill="${paint}" stroke="${deep}" stroke-width=".8"/>`;
  const ghost =
    `<g transform="translate(14 6) scale(.75)"><path d="${emblem}" fill="#fffc" stroke="${deep}" stroke-width="1.3" stroke-dasharray="3 2.4"/>` +
    `<text y="5" font-size="14" fill="${deep}">${hidden}</text></g>`;
  const stack = `${layer(-2, '#0005')}${layer(0, deep)}${layer(2.5, colour)}<text y="1.8" font-size="12" fill="${ink}">${troops}</text>`;
  return `<g transform="translate(${x} ${y}) scale(${scale})">${stack}${hidden ? ghost : ''}</g>`;
}

function arrow(x: number, y: number, degrees: number, owner: number, scale = 1): string {
  const outline = 'M-17 2Q-6-7 7-5l1-5l10 10l-13 4l1-4Q-6-2-16 4z';
  return `<path d="${outline}" transform="translate(${x} ${y}) rotate(${degrees}) scale(${scale})" fill="${LOOKS[owner].colour}" stroke="#fff" stroke-width="2.4" stroke-linejoin="round" paint-order="stroke"/>`;
}

function pill(x: number, y: number, text: string, colour = '#ffe28a'): string {
  const width = 8 + 4.6 * text.length;
  return `<rect x="${x - width / 2}" y="${y - 6.5}" width="${width}" height="13" rx="6.5" fill="${colour}" stroke="#0008" stroke-width=".7"/><text x="${x}" y="${y + 3}" font-size="8.5" fill="#2a211b">${text}</text>`;
}

/** Three tiles side by side, with their middles at 33, 90 and 147. */
function strip(armies: readonly Army[], under: string, over = ''): string {
  const tiles = armies.map(([owner], index) => {
    const tile = (y: number, paint: string): string =>
      `<rect x="${6 + 57 * index}" y="${y}" width="54" height="58" rx="6" fill="${paint}"/>`;
    return tile(10, LOOKS[owner].deep) + tile(6, `url(#l${owner})`);
  });
  return svg(
    180,
    74,
    8,
    tiles.join('') + under + armies.map((army, index) => piece(33 + 57 * index, 42, army)).join('') + over,
  );
}

export const PICTURES = {
  deploy: strip(
    [
      [0, 9],
      [0, 8],
      [1, 7],
    ],
    '',
    pill(22, 24, '+2') + pill(79, 24, '+1'),
  ),
  march: strip(
    [
      [0, 9],
      [1, 4],
      [2, 6],
    ],
    arrow(60, 38, 0, 0) + arrow(120, 44, 180, 2),
    pill(60, 18, '8 · 89%', '#fffaf0'),
  ),
  hide: strip(
    [
      [0, 3],
      [0, 2, 6],
      [1, 7],
    ],
    '',
    pill(92, 17, 'only you see the 6', '#fffaf0'),
  ),
  ambush: strip(
    [
      [0, 3],
      [0, 8],
      [1, 7],
    ],
    arrow(120, 44, 180, 1),
    pill(90, 17, '+6 from hiding'),
  ),
  region: strip(
    [
      [3, 2],
      [3, 5],
      [3, 1],
    ],
    '',
    pill(90, 16, 'whole region: +2'),
  ),
};

/** An island of five territories, with an ambush in the making. */
export function cover(): string {
  const lands: readonly (readonly [number, string])[] = [
    [0, 'M22 74l13-19l20-3l9-17l27-7l17 9l21-6l9 19l-8 21l9 19l-13 17l-24-2l-17 12l-22-8l-15 5l-6-19l-17-6z'],
    [1, 'M129 31l17-12l26 5l14-8l25 9l3 21l-11 16l7 23l-19 13l-25-7l-27-1l-9-19l8-21z'],
    [2, 'M211 25l24 7l21-7l16 14l23 5l5 21l-14 14l7 20l-20 13l-25-4l-18 7l-20-30l-7-23l11-16z'],
    [3, 'M139 90l27 1l25 7l19-13l20 30l-7 19l9 17l-15 19l-23-2l-15 17l-22-9l-5-19l-19-10l3-21l-10-19z'],
    [0, 'M48 116l15-5l22 8l17-12l24 2l10 17l-3 21l-17 9l-6 19l-21 11l-18-12l3-17l-19-12l4-15z'],
    [2, 'M258 156l15-13l19 4l9 15l-9 18l-22 5l-13-11z'],
  ];
  const coast = lands.map(([, outline]) => outline).join('');
  const shallows = [22, 11].map(
    (width) =>
      `<path d="${coast}" stroke="#9ff0e6" stroke-width="${width}" stroke-linejoin="round" opacity=".16"/>`,
  );
  const plates = lands.map(
    ([owner, outline]) =>
      `<path d="${outline}" fill="url(#l${owner})" stroke="#3a2e22" stroke-linejoin="round"/>`,
  );
  const lane =
    '<path d="M270 110q9 16 6 36M228 152l32 10" fill="none" stroke="#fff6dc" stroke-width="1.6" stroke-dasharray="2 4" stroke-linecap="round"/>';
  const arrows = arrow(127, 66, 176, 1, 1.6) + arrow(222, 101, 132, 2, 1.5) + arrow(138, 136, -6, 0, 1.5);
  const armies =
    piece(72, 72, [0, 2, 9], 1.55) +
    piece(174, 58, [1, 8], 1.55) +
    piece(255, 68, [2, 12], 1.55) +
    piece(184, 135, [3, 5], 1.55) +
    piece(92, 144, [0, 7], 1.55) +
    piece(279, 166, [2, 1], 1.15);
  const cliffs = `<path d="${coast}" transform="translate(0 5)" fill="#132a33"/>`;
  return svg(321, 214, 0, shallows.join('') + cliffs + plates.join('') + lane + arrows + armies);
}
