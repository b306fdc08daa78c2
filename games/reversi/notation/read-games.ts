import { type Line, linesOf } from '../../../src/index.ts';
import type { GameRecord } from './game-record.ts';
import { readMoveText } from './move-text.ts';
import { FIRST_LINES, findTable, readRows } from './table.ts';

/** Byte order marks, which joined files have further down too, and the fences that chat programs put round pasted text. */
const WRAPPING = /\ufeff|^```\w*$/g;
/** Far above a game with a comment on every move, and low enough that no line takes long to refuse. */
const LONGEST_LINE = 100_000;

function* bareLines(pieces: Iterable<string>): Generator<Line> {
  for (const { number, text } of linesOf(pieces, LONGEST_LINE)) {
    const bare = text.replace(WRAPPING, '');
    if (bare !== '') yield { number, text: bare };
  }
}

export function* readGames(pieces: Iterable<string>): Generator<GameRecord> {
  const rest = bareLines(pieces);
  const first: Line[] = [];
  for (let next = rest.next(); !next.done; next = rest.next())
    if (first.push(next.value) === FIRST_LINES) break;
  function* from(start: number): Generator<Line> {
    yield* first.slice(start);
    yield* rest;
  }
  const table = findTable(first);
  yield* table ? readRows(from(table.header + 1), table) : readMoveText(from(0));
}
