import { linesOf } from '../parts/lines.ts';
import { NotationError } from '../parts/notation.ts';
import { ScriptValue } from './script-value.ts';

/** A thousand times a long game. */
const MAX_SCRIPT_CHARACTERS = 16_000_000;

function parse(text: string): unknown {
  try {
    return text.length > MAX_SCRIPT_CHARACTERS ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

function* parseLines(text: string): Iterable<[line: number, value: unknown]> {
  let isFirst = true;
  // `trim` also drops a byte order mark, which joined files have on later lines too.
  for (const { number, text: line } of linesOf([text], Infinity)) {
    const alone = parse(line.trim());
    const value = alone === undefined && isFirst ? parse(text.trim()) : alone;
    if (value === undefined) {
      const problem = line.length > MAX_SCRIPT_CHARACTERS ? 'is too long' : 'is not JSON, or is cut short';
      throw new NotationError(number, `this ${problem}. Write each game as one JSON object on one line.`);
    }
    for (const script of Array.isArray(value) ? value : [value]) yield [number, script];
    if (alone === undefined) return;
    isFirst = false;
  }
}

/** The scripts of one game in a file: a JSON object a line, or else one JSON document with an object or a list. */
export function* readScripts(text: string, game: string): Iterable<ScriptValue> {
  let isEmpty = true;
  for (const [line, value] of parseLines(text)) {
    const script = new ScriptValue(line, value);
    const named = script.field('game');
    if (!named.isAbsent && named.value !== game)
      named.fail(`"${game}", and keep other games in their own files`);
    isEmpty = false;
    yield script;
  }
  if (isEmpty)
    throw new NotationError(1, 'there is no game here. Write each as one JSON object on one line.');
}
