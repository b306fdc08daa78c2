import { NotationError } from '../../../src/index.ts';
import { GameRecord } from './game-record.ts';
import { Remarks } from './remarks.ts';
import { findTable, movesAmongCells, movesInRow, type Table } from './table.ts';
import { type Phrase, readPhrases } from './tokens.ts';

const TAGS = /^\s*(?:\[\w+\s+"(?:[^"\\]|\\.)*"\s*\]\s*)+/;
/** Byte order marks, and the fences that chat programs put round pasted text. */
const WRAPPING = /\ufeff|^```\w*$/gm;
const OWN_OPENING = /\[(?:FEN\s|SetUp\s+"1")/i;
/** Far above a game with a comment on every move, and low enough that no line takes long to refuse. */
const LONGEST_LINE = 100_000;

export function readGames(text: string): Iterable<GameRecord> {
  const lines = text.replace(WRAPPING, '').split(/\r\n|\r|\n/);
  const overlong = lines.findIndex(({ length }) => length > LONGEST_LINE);
  if (overlong >= 0) {
    throw new NotationError(
      overlong + 1,
      `this line is over ${LONGEST_LINE} characters. Put each game on its own line.`,
    );
  }
  const table = findTable(lines);
  return table ? readRows(lines, table) : readText(lines);
}

function* readRows(lines: readonly string[], table: Table): Iterable<GameRecord> {
  for (let index = table.header + 1; index < lines.length; index++) {
    if (lines[index].startsWith('#')) continue;
    const phrases = readPhrases(movesInRow(table, lines[index], index + 1), index + 1);
    for (const { line, moves } of phrases) if (moves.length > 0) yield new GameRecord(line).play(moves);
  }
}

function* readText(lines: readonly string[]): Iterable<GameRecord> {
  const remarks = new Remarks();
  let game: GameRecord | undefined;
  /** Whether a blank line has come since the game's tags or last move. */
  let afterGap = false;
  for (const [index, whole] of lines.entries()) {
    const line = index + 1;
    const tags = remarks.isOpen ? '' : (TAGS.exec(whole)?.[0] ?? '');
    if (OWN_OPENING.test(tags)) {
      throw new NotationError(
        line,
        'this game starts from a position of its own. Give its moves from the usual opening.',
      );
    }
    if (tags && game && (hasMoves(game) || (afterGap && /\[Event\s/i.test(tags)))) {
      yield game;
      game = undefined;
    }
    if (tags) game ??= new GameRecord(line, true);
    if (tags || whole.trim() === '') afterGap = !tags;
    const moveText = remarks.strip(movesAmongCells(whole.slice(tags.length)), line, game?.isPgn ?? false);
    for (const phrase of readPhrases(moveText, line)) {
      if (phrase.moves.length > 0) {
        const continued: GameRecord | undefined = game && continuation(game, phrase, afterGap);
        if (game && !continued) yield game;
        game = continued ?? startGame(phrase);
        afterGap = false;
      }
      if (phrase.endsGame && game) {
        yield game;
        game = undefined;
      }
    }
  }
  remarks.finish();
  if (game) yield game;
}

function hasMoves(game: GameRecord): boolean {
  return game.steps.length > 0 || game.refused !== undefined;
}

function startGame({ line, moves, number = 1 }: Phrase): GameRecord {
  if (number > 1) {
    throw new NotationError(
      line,
      `this game starts at move ${Math.floor(number)}. Give its moves from move 1.`,
    );
  }
  return new GameRecord(line).play(moves);
}

/** The game with the phrase played on, or undefined if the phrase starts the next game. */
function continuation(
  game: GameRecord,
  { line, moves, number }: Phrase,
  afterGap: boolean,
): GameRecord | undefined {
  if (!hasMoves(game)) return game.play(moves);
  if (number === 1) return undefined;
  if (number !== undefined || game.isPgn) return game.play(moves);
  if (afterGap || game.board.over) return undefined;
  // Bare moves on a new line are the next game or the rest of this one: the rules tell which.
  const continued = game.fork().play(moves);
  const asRest = continued.steps.length - game.steps.length;
  const asNext = new GameRecord(line).play(moves).steps.length;
  if (asRest === asNext && !continued.refused && !game.isWrapped && asNext > 0) {
    throw new NotationError(
      line,
      'these moves could start a game or go on with the line above. Put a blank line between games, or join the lines of one game.',
    );
  }
  const isRest = asRest > asNext || (asRest === asNext && (game.isWrapped || !continued.refused));
  continued.isWrapped = true;
  return isRest ? continued : undefined;
}
