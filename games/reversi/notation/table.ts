import { NotationError } from '../../../src/index.ts';

/** A spreadsheet of games, one to a row. */
export interface Table {
  /** The index of the header's line. */
  readonly header: number;
  readonly delimiter: string;
  readonly column: number;
  readonly columns: number;
}

const MOVES_HEADING = /^(moves|move[ _-]?list|transcript|notation)$/i;
const RUN_OF_SQUARES = /(?:[a-h][1-8][\s,]*){3}/i;
const LINES_ABOVE_HEADER = 10;

function cellsOf(text: string, delimiter: string): string[] {
  const cells = [''];
  for (const [index, part] of text.split('"').entries()) {
    const [first, ...rest] = index % 2 === 1 ? [part] : part.split(delimiter);
    cells[cells.length - 1] += first;
    for (const cell of rest) cells.push(cell);
  }
  return cells.map((cell) => cell.trim());
}

/** Looks for a header with a column of moves, above the first game. */
export function findTable(lines: readonly string[]): Table | undefined {
  for (const [header, text] of lines.slice(0, LINES_ABOVE_HEADER).entries()) {
    if (RUN_OF_SQUARES.test(text)) return undefined;
    for (const delimiter of ['\t', ';', ',', '|']) {
      const cells = cellsOf(text, delimiter);
      const column = cells.findIndex((cell) => MOVES_HEADING.test(cell));
      if (column >= 0) return { header, delimiter, column, columns: cells.length };
    }
  }
  return undefined;
}

/** A row's moves; empty for a blank row or a repeated header. */
export function movesInRow({ delimiter, column, columns }: Table, text: string, line: number): string {
  const cells = columns === 1 ? [text.trim()] : cellsOf(text, delimiter);
  if (cells.every((cell) => cell === '') || MOVES_HEADING.test(cells[column] ?? '')) return '';
  if (cells.slice(columns).some((cell) => cell !== '')) {
    throw new NotationError(line, 'this row has more cells than the header. Put its moves in quotes.');
  }
  if (!cells[column])
    throw new NotationError(line, 'this row has no moves. Fill them in, or remove the row.');
  return cells[column];
}

/** In a row of a table with no header, the one cell that holds moves. Any other line is left whole. */
export function movesAmongCells(text: string): string {
  if (!text.includes('\t')) return text;
  const withSquares = cellsOf(text, '\t').filter((cell) => /[a-h][1-8]/i.test(cell));
  return withSquares.length === 1 && /^([a-h][1-8]){3,}$/i.test(withSquares[0]) ? withSquares[0] : text;
}
