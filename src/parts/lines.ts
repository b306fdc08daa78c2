import { NotationError } from './notation.ts';

export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

const LINE_FEED = 10;
const RETURN = 13;
const LINE_END = /[\r\n]/g;

/** The lines of a text that comes in pieces, but for blank ones. It holds one at a time, and refuses one past `longest`. */
export function* linesOf(pieces: Iterable<string>, longest: number): Generator<Line> {
  let number = 1;
  /** The line so far, which may have begun in an earlier piece. */
  let text = '';
  let previous = 0;
  for (const piece of pieces) {
    for (let at = 0; at < piece.length; ) {
      const code = piece.charCodeAt(at);
      if (code === LINE_FEED || code === RETURN) {
        if (text !== '' && text.trim() !== '') yield { number, text };
        if (code === RETURN || previous !== RETURN) number++;
        text = '';
        at++;
      } else {
        LINE_END.lastIndex = at;
        const end = LINE_END.exec(piece)?.index ?? piece.length;
        text += piece.slice(at, end);
        at = end;
        if (text.length > longest)
          throw new NotationError(
            number,
            `this line is over ${longest} characters. Put each game on its own line.`,
          );
      }
      previous = code;
    }
  }
  if (text.trim() !== '') yield { number, text };
}
