// A field that is chosen by a name or number known only at run time.
import type { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { coerce } from '../model/coerce.ts';
import { typeOfData } from '../model/data-types.ts';
import type { Frame } from '../model/frame.ts';
import { joinAll } from '../model/join.ts';
import type { Program } from '../model/program.ts';
import { ANY_NAME, join, ZERO } from '../model/ranges.ts';
import { slotOf } from '../model/sharing.ts';
import { ABSENT, describeType, NEVER, NUMBER, STRING, type StructType } from '../model/types.ts';
import { computed, constant, type Value } from '../model/value.ts';
import { readColumn } from '../solidity/columns.ts';
import { typeName } from '../solidity/names.ts';
import { UNDEFINED } from '../solidity/optional-words.ts';
import { fieldOf } from '../solidity/parts.ts';
import { REFUSE } from '../solidity/runtime.ts';
import { block, call } from '../solidity/text.ts';

/** A field that the key may stand for, and the key's code when it does. */
export interface Candidate {
  readonly name: string;
  readonly code: string;
}

/** A name is never put together at run time, so the names that a key may be are known. */
export function candidates(
  program: Program,
  fields: Iterable<string>,
  key: Value,
  node: ts.Node,
): Candidate[] {
  if (key.type !== STRING && key.type !== NUMBER)
    fail(node, `${quote(node)} picks a field by ${describeType(key.type)}.`, 'convert');
  const isNumeric = key.type === NUMBER;
  const names = new Set(key.range.names?.includes(ANY_NAME) ? program.names() : key.range.names);
  return [...fields]
    .filter((name) => (isNumeric ? /^(0|-?[1-9]\d{0,14})$/.test(name) : names.has(name)))
    .map((name) => ({ name, code: program.lower(constant(isNumeric ? Number(name) : name), node).code }));
}

/** The last lines of a search by `key`. What every object inherits is not undefined, and has no form on chain. */
function ending(
  program: Program,
  type: StructType,
  key: Value,
  ifMissing: string | undefined,
  node: ts.Node,
): string[] {
  if (ifMissing === undefined) return [REFUSE];
  const inherited = Object.getOwnPropertyNames(type.tuple ? Array.prototype : Object.prototype);
  const refusals = candidates(program, inherited, key, node).map(
    ({ code }) => `if (key == ${code}) ${REFUSE}`,
  );
  return [...refusals, `return ${ifMissing};`];
}

export function pickField(frame: Frame, object: Value, key: Value, lookup: string, node: ts.Node): Value {
  const { program, unit } = frame;
  const type = object.type as StructType;
  const mayMiss = frame.facts.holds(lookup);
  if (object.constant) return { ...pickConstant(program, object, key, mayMiss, node), lookup };
  const choices = candidates(program, type.fields.keys(), key, node);
  const fields = choices.map(({ name }) => fieldOf(program, computed(type, 'object'), name, node));
  const result =
    joinAll([...fields.map((field) => field.type), mayMiss || fields.length === 0 ? ABSENT : NEVER]) ??
    unlike(node);
  const lines = [
    ...choices.map(
      ({ code }, at) => `if (key == ${code}) return ${coerce(program, fields[at], result, node).code};`,
    ),
    ...ending(program, type, key, result.kind === 'optional' ? `${UNDEFINED}` : undefined, node),
  ];
  const rest = `(${unit.located(type)} object, ${unit.type(key.type)} key) pure returns (${unit.located(result)})`;
  const picker = unit.declare(`pick ${rest} ${lines}`, `fieldOf${unit.label(type)}`, (name) =>
    block(`function ${name}${rest}`, lines),
  );
  return {
    ...computed(
      result,
      call(picker, object.code, key.code),
      fields.map(({ range }) => range).reduce(join, ZERO),
    ),
    sharing: frame.sharingAt(
      object,
      choices.map(({ name }) => slotOf(type, name)),
      result,
    ),
    lookup,
  };
}

export function unlike(node: ts.Node): never {
  return fail(node, `${quote(node)} picks at run time among values of different types.`, 'groupFields');
}

function pickConstant(program: Program, record: Value, key: Value, mayMiss: boolean, node: ts.Node): Value {
  const { unit, context } = program;
  const { data, name } = record.constant as { data: Record<string, unknown>; name: string };
  const choices = candidates(program, Object.keys(data), key, node);
  const given = choices.map((choice) => data[choice.name]);
  const isOptional = mayMiss || given.length === 0 || typeOfData(given).kind === 'optional';
  const rows = isOptional ? [...given, undefined] : given;
  const lines = ending(
    program,
    record.type as StructType,
    key,
    isOptional ? `${given.length}` : undefined,
    node,
  );
  const id = `${context.facts.idOf(data)} by ${key.type.key} ${choices.map(({ code }) => code)} ${lines}`;
  const finder = unit.declare(`find ${id}`, `findIn${typeName(name)}`, (finderName) =>
    block(`function ${finderName}(${unit.type(key.type)} key) pure returns (uint256)`, [
      ...choices.map(({ code }, row) => `if (key == ${code}) return ${row};`),
      ...lines,
    ]),
  );
  const type = typeOfData(rows);
  if (type.kind === 'static') unlike(node);
  return readColumn(
    program,
    { key: id, name: `read${typeName(name)}`, type, rows },
    call(finder, key.code),
    node,
  );
}
