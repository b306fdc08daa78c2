import type { Game } from '../parts/game.ts';
import { type Notation, NotationError, type Replayed } from '../parts/notation.ts';
import type { Options } from '../parts/options.ts';
import { roleOf } from '../schema/roles.ts';
import { bits, type Field, type Shape, type Variant, variantOf } from '../schema/shapes.ts';
import { gridOf, partsOf, rowsOf } from './anatomy.ts';
import { readScripts } from './read-scripts.ts';
import { playScript, SCRIPT_VERSION, type Script, type ScriptStep, toJson } from './script.ts';
import type { ScriptValue } from './script-value.ts';
import { inWords, labelOf } from './words.ts';

const STEP_FIELDS = ['input', 'inputs', 'roll', 'forfeit'];
const SEAT_NAMES = ['seat 0', 'seat 1', 'seat 2', 'seat 3'];

function readValue(shape: Shape, given: ScriptValue): unknown {
  const { value } = given;
  switch (shape.kind) {
    case 'bool':
      return given.flag();
    case 'int':
      return given.integer(shape.min, shape.max);
    case 'bigint': {
      const isWhole = Number.isSafeInteger(value) || typeof value === 'string';
      const whole = isWhole && /^(\d{1,78}|0x[\da-f]{1,64})$/i.test(`${value}`) ? BigInt(`${value}`) : -1n;
      return whole >= 0n && whole <= shape.max
        ? whole
        : given.fail(`a whole number up to ${shape.max}, in quotes`);
    }
    case 'enum':
      return shape.names.includes(value as string) ? value : given.fail(`one of ${shape.names.join(', ')}`);
    case 'array':
      if (given.list().length !== shape.length) given.fail(`a list of ${shape.length} items`);
      return given.list().map((item) => readValue(shape.item, item));
    case 'list':
      if (given.list().length > shape.max) given.fail(`a list of at most ${shape.max} items`);
      return given.list().map((item) => readValue(shape.item, item));
    case 'nullable':
      return given.isAbsent ? null : readValue(shape.item, given);
    case 'tagged': {
      const kind = readValue(shape.head, given.field('kind'));
      const { fields } = (variantOf(shape, { kind }) as Variant).shape;
      return readFields([{ name: 'kind', shape: shape.head }, ...fields], given);
    }
    case 'struct':
      return readFields(shape.fields, given);
  }
}

function readFields(fields: readonly Pick<Field, 'name' | 'shape'>[], given: ScriptValue): unknown {
  given.object(fields.map(({ name }) => name));
  return Object.fromEntries(fields.map(({ name, shape }) => [name, readValue(shape, given.field(name))]));
}

function readStep(game: Game, seats: number, step: ScriptValue): ScriptStep {
  const [kind, another] = Object.keys(step.object(STEP_FIELDS));
  if (!kind || another) step.fail(`exactly one of ${STEP_FIELDS.join(', ')}`);
  const given = step.field(kind);
  if (kind === 'input') return { input: readValue(game.input, given) };
  if (kind === 'roll') return { roll: readValue(bits(256), given) as bigint };
  if (kind === 'forfeit') return { forfeit: given.list().map((seat) => seat.integer(0, seats - 1)) };
  if (given.list().length > seats) given.fail(`at most ${seats} inputs, one for each seat`);
  return { inputs: given.list().map((input) => (input.isAbsent ? null : readValue(game.input, input))) };
}

function readScript(game: Game, script: ScriptValue): Script {
  const [version, count, options] = ['script', 'seats', 'options'].map((name) => script.field(name));
  if (!version.isAbsent && version.value !== SCRIPT_VERSION)
    version.fail(`${SCRIPT_VERSION}, or use a newer release`);
  const seats = count.isAbsent ? game.minSeats : count.integer(game.minSeats, game.maxSeats);
  const steps = script
    .field('steps')
    .list()
    .map((step) => readStep(game, seats, step));
  return { seats, options: options.isAbsent ? {} : (options.object() as Options), steps };
}

function replayScript(game: Game, given: ScriptValue): Replayed {
  const script = readScript(game, given);
  try {
    const { options, seats, steps, state, winners, refused } = playScript(game, script);
    const report = { winners, ...(refused && { refused }), state: JSON.parse(toJson(state)) };
    return { line: given.line, options, seats, steps, report };
  } catch (error) {
    throw new NotationError(given.line, error instanceof Error ? error.message : String(error));
  }
}

function printGrid(cell: Shape, rows: unknown[][]): string {
  const sign = (value: unknown): string => {
    if (roleOf(cell) === 'owner') return (value as number) < 0 ? '.' : `${value}`;
    if (value === null) return '.';
    if (cell.kind === 'bool') return value ? '#' : '.';
    return inWords(cell, value, SEAT_NAMES);
  };
  const width = rows.flat().reduce((widest: number, value) => Math.max(widest, sign(value).length), 0);
  return rows.map((row) => `\n  ${row.map((value) => sign(value).padStart(width)).join(' ')}`).join('');
}

function print(game: Game, state: unknown): string {
  const lines = partsOf(game.state, state, 'state').map(({ name, shape, value }) => {
    const grid = gridOf(shape);
    return `${labelOf(name)}:${grid ? printGrid(grid.cell, rowsOf(value, grid.columns)) : ` ${inWords(shape, value, SEAT_NAMES)}`}`;
  });
  return lines.join('\n');
}

/** Whether a file starts as `countersign test` writes a script, so that it needs no notation of the game's own. */
export function isGeneralScript(text: string): boolean {
  return /^\s*(\[\s*)?\{\s*"script"\s*:/.test(text);
}

/** Scripts for any game, read and printed by its schemas. */
export function generalNotation(game: Game): Notation {
  return {
    *replay(text: string): Iterable<Replayed> {
      for (const script of readScripts(text, game.name)) yield replayScript(game, script);
    },
    print: (state) => print(game, state),
  };
}
