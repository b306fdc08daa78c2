// SGF, and the GGF of the Generic Game Server: a game in round brackets, with properties such as `B[f5]`.
import { NotationError } from '../../../src/index.ts';
import { GameRecord } from './game-record.ts';
import { OWN_OPENING, PASS, squareAt } from './tokens.ts';

/** The server's archives put a count before each line's games. */
export const TREE_START = /(?:^\s*\d+\s+)?\((?=\s*;\s*(?:[A-Z]{1,2}\s*\[|$))/;

const LONGEST_TREE = 1_000_000;
const PROPERTY = /([A-Z]+)((?:\s*\[(?:[^\]\\]|\\[\s\S])*\])+)|[\s;(]+/y;
const VALUE = /\[((?:[^\]\\]|\\[\s\S])*)\]/g;
const DETAILS: Readonly<Record<string, string>> = { PB: 'black', PW: 'white', EV: 'event', PC: 'event' };
const OPENING = '8---------------------------O*------*O---------------------------*';

/** What each property that sets the game up may say. */
const SET_UPS: Readonly<Record<string, [isUsual: (values: string[]) => boolean, problem: string]>> = {
  GM: [([game]) => /^(2|othello|reversi)$/i.test(game), 'this is a record of another game than Othello.'],
  SZ: [([size]) => size === '8', 'this game is on another board than 8×8.'],
  TY: [([type]) => /^s?8[^a]*$/.test(type), 'this game is on another board than 8×8, or is played to lose.'],
  BO: [([board]) => board.replace(/\s/g, '').toUpperCase() === OPENING, OWN_OPENING],
  AB: [(values) => `${values.map(moveIn).sort()}` === '28,35', OWN_OPENING],
  AW: [(values) => `${values.map(moveIn).sort()}` === '27,36', OWN_OPENING],
  PL: [([colour]) => /^[b1]$/i.test(colour), OWN_OPENING],
};

/** A square as `f5` or as SGF's own `fe`. GGF adds an evaluation and a time after slashes. */
function moveIn(value: string): number | undefined {
  const [name] = value.toLowerCase().split('/');
  if (/^(|pa|pass|tt)$/.test(name)) return PASS;
  if (/^[a-h][1-8]$/.test(name)) return squareAt(name, 0);
  return /^[a-h]{2}$/.test(name) ? name.charCodeAt(0) - 97 + 8 * (name.charCodeAt(1) - 97) : undefined;
}

function readProperty(game: GameRecord, name: string, values: string[]): void {
  if (name === 'B' || name === 'W') {
    const move = moveIn(values[0]);
    if (move === undefined)
      throw new NotationError(
        game.line,
        `can't read the move ${JSON.stringify(values[0].slice(0, 20))}. Write a square from a1 to h8.`,
      );
    game.playAs(name === 'B' ? 0 : 1, move);
  } else if (name in DETAILS && (name !== 'PC' || !game.event)) game.describe(DETAILS[name], values[0]);
  else if (name in SET_UPS && (name !== 'PL' || game.steps.length === 0) && !SET_UPS[name][0](values))
    throw new NotationError(game.line, SET_UPS[name][1]);
}

/** Collects one game, which may run over many lines. */
export class GameTree {
  readonly #line: number;
  /** Up to where the first variation ends. The others are alternatives to it. */
  #mainLine = '';
  #isMainLine = true;
  #depth = 1;
  #inValue = false;

  constructor(line: number) {
    this.#line = line;
  }

  /** Takes the text after the opening bracket. Returns what follows the game, once that has ended. */
  add(text: string): string | undefined {
    let mainEnd = this.#isMainLine ? text.length : 0;
    let at = 0;
    for (; at < text.length && this.#depth > 0; at++) {
      const character = text[at];
      if (this.#inValue && character === '\\') at++;
      else if (this.#inValue || character === '[') this.#inValue = character !== ']';
      else if (character === '(') this.#depth++;
      else if (character === ')') {
        this.#depth--;
        if (this.#isMainLine) mainEnd = at;
        this.#isMainLine = false;
      }
    }
    if (mainEnd > 0) this.#mainLine += `${text.slice(0, mainEnd)}\n`;
    if (this.#mainLine.length > LONGEST_TREE) throw this.unclosed();
    return this.#depth === 0 ? text.slice(at) : undefined;
  }

  unclosed(): NotationError {
    return new NotationError(
      this.#line,
      'the game that starts here is never closed. Add the ")", or save it again.',
    );
  }

  played(): GameRecord {
    const game = new GameRecord(this.#line);
    const text = this.#mainLine;
    for (let at = 0; at < text.length; at = PROPERTY.lastIndex) {
      PROPERTY.lastIndex = at;
      const found = PROPERTY.exec(text);
      if (!found)
        throw new NotationError(
          this.#line,
          `can't read ${JSON.stringify(text.slice(at, at + 20))} in this game. Save it again.`,
        );
      const values = [...(found[2] ?? '').matchAll(VALUE)].map(([, value]) =>
        value.replace(/\\([\s\S])/g, '$1').trim(),
      );
      if (found[1]) readProperty(game, found[1], values);
    }
    return game;
  }
}
