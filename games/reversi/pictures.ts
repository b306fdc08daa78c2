/** `w` and `b` are discs, `W` one just played, `t` one just turned, `o` a legal square and `.` an empty one. */
type Diagram = readonly string[];

const PAINTS =
  '<defs><radialGradient id="w" cx=".35" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset="1" stop-color="#d9d2c1"/></radialGradient>' +
  '<radialGradient id="b" cx=".35" cy=".3" r=".8"><stop stop-color="#565c69"/><stop offset=".6" stop-color="#14161b"/></radialGradient>' +
  '<radialGradient id="f" cx=".42" cy=".35" r=".8"><stop stop-color="#35a06c"/><stop offset="1" stop-color="#124e34"/></radialGradient></defs>';

function svg(width: number, height: number, body: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${PAINTS}${body}</svg>`;
}

function oval(x: number, y: number, width: number, height: number, fill: string): string {
  const [cx, cy, rx, ry] = [x, y, width, height].map((value) => value.toFixed(1));
  return `<ellipse cx="${cx}" cy="${cy}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;
}

/** `squash` is 1 from straight above, and less from the side, where the edge shows. */
function piece(letter: string, x: number, y: number, radius: number, squash: number): string {
  if (letter === '.') return '';
  if (letter === 'o') return oval(x, y, radius / 3, (radius / 3) * squash, '#fffa');
  const colour = letter === 'b' ? 'b' : 'w';
  const [height, edge] = [radius * squash, radius * (0.44 - 0.34 * squash)];
  return (
    oval(x + edge / 2, y + edge / 2, radius * 1.04, height * 1.04, '#00120966') +
    oval(x, y, radius, height, colour === 'w' ? '#a8a08d' : '#050506') +
    oval(x, y - edge, radius, height, `url(#${colour})`) +
    (letter === 'W' ? oval(x, y - edge, radius / 5, height / 5, '#e8452c') : '') +
    (letter === 't'
      ? `<circle cx="${x}" cy="${y - edge}" r="${0.7 * radius}" fill="none" stroke="#f0ae2e"/>`
      : '')
  );
}

export function picture(rows: Diagram): string {
  const [width, height] = [24 * rows[0].length, 24 * rows.length];
  const squares = rows.flatMap((row, y) =>
    [...row].map(
      (letter, x) =>
        `<rect x="${5 + 24 * x}" y="${5 + 24 * y}" width="24" height="24" fill="none" stroke="#0b3a27" stroke-width=".7"/>` +
        piece(letter, 17 + 24 * x, 17.5 + 24 * y, 9.5, 1),
    ),
  );
  const frame = `<rect width="${width + 10}" height="${height + 10}" rx="5" fill="#87502a"/>`;
  const felt = `<rect x="5" y="5" width="${width}" height="${height}" fill="url(#f)"/>`;
  return svg(width + 10, height + 10, frame + felt + squares.join(''));
}

/** A close view across the felt, with one disc in the air. */
export function cover(): string {
  const rows = ['....b.....', '..wwbb.w..', '..bwwbbw..', '..bbw.bb..', '...wbbW...', '....w.....'];
  const project = (column: number, row: number): [number, number, number] => {
    const scale = 640 / (16 - row);
    return [160 + (column - 5) * scale, 8.6 * scale - 326, scale];
  };
  const line = (from: number[], to: number[]): string => `M${from[0]} ${from[1]}L${to[0]} ${to[1]}`;
  const grid = Array.from(
    { length: 11 },
    (_, index) => line(project(index, -1), project(index, 7)) + line(project(0, index), project(10, index)),
  );
  const discs = rows.flatMap((row, y) =>
    [...row].map((letter, x) => {
      const [left, top, scale] = project(x + 0.5, y + 0.5);
      return piece(letter, left, top, 0.41 * scale, 0.5 + 0.045 * y);
    }),
  );
  const [x, y] = project(5.5, 3.5);
  const turning =
    oval(x + 6, y + 3, 17, 9, '#00120955') +
    `<g transform="rotate(-52 ${x} ${y - 24})">${oval(x, y - 18, 23, 12, '#08090b')}${oval(x, y - 21, 23, 12, '#b5ad9b')}${oval(x, y - 24, 23, 12, 'url(#w)')}</g>`;
  const felt = `<rect width="321" height="214" fill="url(#f)"/><path d="${grid.join('')}" stroke="#0b3a27" opacity=".7"/>`;
  return svg(321, 214, felt + discs.join('') + turning);
}
