import { dsvFormat } from 'd3-dsv';
import { type Line, NotationError } from '../../../src/index.ts';
import { GameRecord } from './game-record.ts';
import { RUN_OF_SQUARES, readPhrases, startsRemark } from './tokens.ts';

/** A spreadsheet of games, one to a row. */
interface Table {
  /** The index of the header among the first lines. */
  readonly header: number;
  readonly delimiter: string;
  readonly headings: readonly string[];
  /** That of the moves. */
  readonly column: number;
}

const DELIMITERS = ['\t', ';', ',', '|'];
const MOVES_HEADING = /^(game[ _-]?)?(moves|move[ _-]?list|transcript|notation)$/i;
const DETAIL_HEADINGS = {
  black: /^black([ _-]?(player|name))*$/i,
  white: /^white([ _-]?(player|name))*$/i,
  event: /^(event|tournament)([ _-]?name)?$/i,
};
const MARKDOWN_RULE = /^[\s|:]*-[\s|:-]*$/;
/** How far down a header is looked for, and how many lines one row may take. */
export const FIRST_LINES = 12;
const LONGEST_ROW_LINES = 200;

/** The cells of a row, or undefined while a quoted cell is still open. */
function cellsOf(text: string, delimiter: string): string[] | undefined {
  // People put a space before a quote. The added row shows whether the last quote has closed.
  const tidy = text.replaceAll(`${delimiter} "`, `${delimiter}"`);
  const [cells, after] = dsvFormat(delimiter).parseRows(`${tidy}\nend`);
  return after && cells.map((cell) => cell.trim());
}

/** In a header of any words, the column under which the first row has the most squares. */
function columnBySquares(headings: readonly string[], row: Line | undefined, delimiter: string): number {
  const cells = row && headings.length > 1 ? cellsOf(row.text, delimiter) : undefined;
  if (cells?.length !== headings.length || /^\s*[[({#%]/.test(headings[0])) return -1;
  const lengths = cells.map((cell) => (/^(?:[a-h][1-8][\s,]*){3,}$/i.test(cell) ? cell.length : 0));
  return lengths.some(Boolean) ? lengths.indexOf(Math.max(...lengths)) : -1;
}

/** Looks for a header above the first game. */
export function findTable(first: readonly Line[]): Table | undefined {
  const lines = first.map((line) => (MARKDOWN_RULE.test(line.text) ? undefined : line));
  for (const [header, line] of lines.entries()) {
    if (!line) continue;
    if (RUN_OF_SQUARES.test(line.text)) return undefined;
    const tables = DELIMITERS.map((delimiter) => ({
      header,
      delimiter,
      headings: cellsOf(line.text, delimiter) ?? [],
    }));
    const row = /[a-h][1-8]/i.test(line.text) ? undefined : lines.slice(header + 1).find(Boolean);
    const candidates = [
      ...tables.map((table) => ({
        ...table,
        column: table.headings.findIndex((cell) => MOVES_HEADING.test(cell)),
      })),
      ...tables.map((table) => ({ ...table, column: columnBySquares(table.headings, row, table.delimiter) })),
    ];
    const found = candidates.find(({ column }) => column >= 0);
    if (found) return found;
  }
  return undefined;
}

function* gamesInRow(
  { headings, column }: Table,
  cells: readonly string[],
  line: number,
): Generator<GameRecord> {
  if (cells.every((cell) => cell === '') || cells[column] === headings[column]) return;
  if (cells.slice(headings.length).some((cell) => cell !== ''))
    throw new NotationError(line, 'this row has more cells than the header. Put its moves in quotes.');
  const phrases = readPhrases(cells[column] ?? '', line).filter(({ moves }) => moves.length > 0);
  if (phrases.length === 0)
    throw new NotationError(line, 'this row has no moves. Fill them in, or remove the row.');
  for (const { moves } of phrases) {
    const game = new GameRecord(line).play(moves);
    for (const [detail, heading] of Object.entries(DETAIL_HEADINGS))
      game.describe(detail, cells[headings.findIndex((name) => heading.test(name))]);
    yield game;
  }
}

/** `lines` are those below the header. */
export function* readRows(lines: Iterable<Line>, table: Table): Generator<GameRecord> {
  let row: Line[] = [];
  for (const line of lines) {
    const isAside =
      MARKDOWN_RULE.test(line.text) || (startsRemark(line.text) && !RUN_OF_SQUARES.test(line.text));
    if (row.length === 0 && isAside) continue;
    if (row.push(line) > LONGEST_ROW_LINES) break;
    const text = row.map((part) => part.text).join('\n');
    const cells = table.headings.length === 1 ? [text.trim()] : cellsOf(text, table.delimiter);
    if (!cells) continue;
    yield* gamesInRow(table, cells, row[0].number);
    row = [];
  }
  if (row.length > 0)
    throw new NotationError(row[0].number, 'a quote in this row is never closed. Add the closing ".');
}

/** In a row of a table with no header, the one cell that holds moves. Any other line is left whole. */
export function movesAmongCells(text: string): string {
  if (!text.includes('\t')) return text;
  const withSquares = cellsOf(text, '\t')?.filter((cell) => /[a-h][1-8]/i.test(cell)) ?? [];
  return withSquares.length === 1 && /^([a-h][1-8]){3,}$/i.test(withSquares[0]) ? withSquares[0] : text;
}
