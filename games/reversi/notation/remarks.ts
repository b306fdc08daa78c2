import { NotationError } from '../../../src/index.ts';
import { startsRemark } from './tokens.ts';

/** Takes PGN's comments and variations out of the text, line by line, since either may span lines. */
export class Remarks {
  private inComment = false;
  private depth = 0;
  private openedOn = 0;

  get isOpen(): boolean {
    return this.inComment || this.depth > 0;
  }

  /** A semicolon starts a comment only in PGN; elsewhere people put it between moves. */
  strip(text: string, line: number, isPgn: boolean): string {
    if (!this.isOpen && !/[{(#%;]/.test(text)) return text;
    let kept = '';
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (!this.isOpen) this.openedOn = line;
      if (this.inComment) this.inComment = character !== '}';
      else if (
        (character === '#' && startsRemark(text.slice(at, at + 12))) ||
        character === '%' ||
        (character === ';' && isPgn)
      )
        break;
      else if (character === '{') this.inComment = true;
      else if (character === '(') this.depth++;
      else if (this.depth === 0) {
        kept += character;
        continue;
      } else if (character === ')') this.depth--;
      if (!this.isOpen) kept += ' ';
    }
    return kept;
  }

  finish(): void {
    if (!this.isOpen) return;
    const [opener, closer] = this.inComment ? '{}' : '()';
    throw new NotationError(this.openedOn, `a "${opener}" is never closed. Add the "${closer}".`);
  }
}
