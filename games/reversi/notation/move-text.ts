// Games as running text: bare moves, numbered moves, PGN, SGF and GGF, in any mixture.
import { type Line, NotationError } from '../../../src/index.ts';
import { GameRecord } from './game-record.ts';
import { GameTree, TREE_START } from './game-tree.ts';
import { Remarks } from './remarks.ts';
import { movesAmongCells } from './table.ts';
import { OWN_OPENING, type Phrase, RUN_OF_SQUARES, readPhrases } from './tokens.ts';

/** A tag's value ends at the quote before its bracket, since archives leave the quotes inside it bare. */
const TAG = /\s*\[(\w+)\s+"(.*?)"\s*\]/gy;

class Reader {
  readonly #remarks = new Remarks();
  #game?: GameRecord;
  #tree?: GameTree;
  /** Whether a blank line has come since the game's tags or last move. */
  #afterGap = false;
  #line = 0;

  *read({ number, text }: Line): Generator<GameRecord> {
    this.#afterGap ||= number > this.#line + 1;
    this.#line = number;
    for (let rest: string | undefined = text; rest !== undefined; ) {
      if (this.#tree) {
        rest = this.#tree.add(rest);
        if (rest === undefined) return;
        yield this.#tree.played();
        this.#tree = undefined;
      }
      const start: RegExpExecArray | null = this.#remarks.isOpen ? null : TREE_START.exec(rest);
      const before = rest.slice(0, start?.index);
      const isTree: boolean = start !== null && !/["{#%]/.test(before);
      yield* this.#readMoves(yield* this.#readTags(isTree ? before : rest));
      if (!start || !isTree) return;
      yield* this.#endGame();
      this.#tree = new GameTree(number);
      rest = rest.slice(start.index + start[0].length);
    }
  }

  *finish(): Generator<GameRecord> {
    if (this.#tree) throw this.#tree.unclosed();
    this.#remarks.finish();
    yield* this.#endGame();
  }

  *#endGame(): Generator<GameRecord> {
    if (this.#game) yield this.#game;
    this.#game = undefined;
  }

  /** Returns the text after the tags. */
  *#readTags(text: string): Generator<GameRecord, string> {
    const tags = this.#remarks.isOpen || !text.includes('[') ? [] : [...text.matchAll(TAG)];
    for (const [, name, value] of tags) {
      const tag = name.toLowerCase();
      if (tag === 'fen' || (tag === 'setup' && value === '1'))
        throw new NotationError(this.#line, OWN_OPENING);
      if (this.#game && (hasMoves(this.#game) || (this.#afterGap && tag === 'event'))) yield* this.#endGame();
      this.#game ??= new GameRecord(this.#line, true);
      this.#game.describe(tag, value.replace(/\\(["\\])/g, '$1'));
      this.#afterGap = false;
    }
    return text.slice(tags.reduce((length, [whole]) => length + whole.length, 0));
  }

  *#readMoves(text: string): Generator<GameRecord> {
    const line = this.#line;
    const isPgn = this.#game?.isPgn ?? false;
    const isBetweenGames = !this.#game || (!isPgn && (this.#afterGap || this.#game.board.over));
    if (isBetweenGames && !this.#remarks.isOpen && /^\s*\(/.test(text) && RUN_OF_SQUARES.test(text))
      throw new NotationError(
        line,
        'these moves in brackets belong to no game. Take the brackets away, or start the line with #.',
      );
    for (const phrase of readPhrases(this.#remarks.strip(movesAmongCells(text), line, isPgn), line)) {
      if (phrase.moves.length > 0) {
        const continued = this.#game && continuation(this.#game, phrase, this.#afterGap);
        if (!continued) yield* this.#endGame();
        this.#game = continued ?? startGame(phrase);
        this.#afterGap = false;
      }
      if (phrase.endsGame) yield* this.#endGame();
    }
  }
}

export function* readMoveText(lines: Iterable<Line>): Generator<GameRecord> {
  const reader = new Reader();
  for (const line of lines) yield* reader.read(line);
  yield* reader.finish();
}

/** Whether its number may count games, and not moves: more than one move for each side follows it. */
function mayBeListItem({ number, numbers, moves }: Phrase): boolean {
  return number !== undefined && numbers === 1 && moves.length > 2;
}

function hasMoves(game: GameRecord): boolean {
  return game.steps.length > 0 || game.refused !== undefined;
}

function startGame(phrase: Phrase): GameRecord {
  const { line, moves, number = 1 } = phrase;
  const game = new GameRecord(line).play(moves);
  if (number > 1 && !(mayBeListItem(phrase) && game.steps.length > 0)) {
    throw new NotationError(
      line,
      `this game starts at move ${Math.floor(number)}. Give its moves from move 1.`,
    );
  }
  return game;
}

/** The game with the phrase played on, or undefined if the phrase starts the next game. */
function continuation(game: GameRecord, phrase: Phrase, afterGap: boolean): GameRecord | undefined {
  const { line, moves, number } = phrase;
  if (!hasMoves(game)) return game.play(moves);
  if (number === 1) return undefined;
  if ((number !== undefined && !mayBeListItem(phrase)) || game.isPgn) return game.play(moves);
  if ((afterGap && number === undefined) || game.board.over) return undefined;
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
