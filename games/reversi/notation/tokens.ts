import { NotationError } from '../../../src/index.ts';

export const PASS = -1;
export const RUN_OF_SQUARES = /(?:[a-h][1-8][\s,]*){3}/i;
export const OWN_OPENING =
  'this game starts from a position of its own. Give its moves from the usual opening.';

/** A spreadsheet's `#N/A` or `#REF!` starts none. */
export function startsRemark(text: string): boolean {
  return /^#(?!N\/A|[A-Z/0]+[!?])/.test(text);
}

/** The square whose name, in lower case, stands at that place. */
export function squareAt(text: string, at: number): number {
  return text.charCodeAt(at) - 97 + 8 * (text.charCodeAt(at + 1) - 49);
}

/** Moves that stand together on one line, with what the text says of their place in a game. */
export interface Phrase {
  readonly line: number;
  /** Squares, and `PASS`. */
  readonly moves: number[];
  /** The number before the first move, and how many numbers there are in all. */
  number?: number;
  numbers?: number;
  /** Whether a result follows the last move. */
  endsGame?: boolean;
}

const TOKEN = new RegExp(
  [
    /(?<squares>(?:[a-h][1-8]){1,64})/,
    /(?<result>(?:1\/2|½|\d{1,2})\s?[-–—:]\s?(?:1\/2|½|\d{1,2})(?![\d.])|\*)/,
    /(?<number>\d{1,3})(?<dots>\s?[.…]+|[):]|(?=\s+[a-h][1-8]))/,
    /(?<pass>pass|pa|ps|--|[–—](?=\s|$))/,
    /[\s,;|!?"'-]|\.|\$\d+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'iy',
);

function unreadable(text: string, at: number, line: number): NotationError {
  const start = Math.max(at - 8, text.slice(0, at).search(/\S{0,8}$/));
  const word = /^\S{1,20}/.exec(text.slice(start))?.[0] ?? text[at];
  const problem = `can't read ${JSON.stringify(word)}. Write moves as squares from a1 to h8, as in f5d6c5, and start a remark with #.`;
  return new NotationError(line, problem);
}

/** Splits one line of moves where a result ends a game, or where move 1 starts the next. */
export function readPhrases(text: string, line: number): Phrase[] {
  const phrases: Phrase[] = [{ line, moves: [] }];
  for (let at = 0, afterSquare = false; at < text.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text)?.groups;
    // "a10" is a slip of the hand, and must not be read as a1 and a number.
    if (!token || (afterSquare && /\d/.test(text[at]) && !token.dots)) throw unreadable(text, at, line);
    afterSquare = token.squares !== undefined;
    const phrase = phrases[phrases.length - 1];
    if (token.squares) {
      const squares = token.squares.toLowerCase();
      for (let index = 0; index < squares.length; index += 2) phrase.moves.push(squareAt(squares, index));
    } else if (token.pass) phrase.moves.push(PASS);
    else if (token.result) {
      phrase.endsGame = true;
      phrases.push({ line, moves: [] });
    } else if (token.number) {
      // "1... d6" is the answer to move 1, and starts nothing.
      const number = Number(token.number) + (/\.\.|…/.test(token.dots) ? 0.5 : 0);
      if (number === 1 && phrase.moves.length > 0) phrases.push({ line, moves: [], number, numbers: 1 });
      else phrase.numbers = (phrase.numbers ?? 0) + 1;
      if (phrase.moves.length === 0) phrase.number ??= number;
    }
  }
  return phrases.filter(({ moves, endsGame }) => moves.length > 0 || endsGame);
}
