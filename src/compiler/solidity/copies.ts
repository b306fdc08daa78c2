// Copies in memory, of tables and of other values.
import type { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { coerce, mismatch, present } from '../model/coerce.ts';
import type { Program } from '../model/program.ts';
import {
  type ArrayType,
  arrayOf,
  isComposite,
  NEVER,
  optionalOf,
  partsOf,
  presentType,
  type StructType,
  type Type,
} from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { allocate, fillLines } from './arrays.ts';
import { newObject } from './objects.ts';
import { isAbsent, unwrapped, wrapped } from './optionals.ts';
import { countOf, heldField, itemOf } from './parts.ts';
import { runtime } from './runtime.ts';
import { bare, call, uncheckedFunction } from './text.ts';

/** The body of a function that copies its `original` into `items`, and the type of that. */
interface Copier {
  readonly type: Type;
  readonly lines: string[];
}

type CopyPart = (part: Value, name: string) => Value;

function arrayCopier(
  program: Program,
  type: ArrayType,
  copyPart: CopyPart,
  site: string,
  node: ts.Node,
): Copier {
  const original = computed(type, 'original');
  const item = type.item === NEVER ? undefined : copyPart(itemOf(program, original, 'i', node), '[]');
  const own = arrayOf(item?.type ?? NEVER);
  const made = program.typeMadeAt(site, own);
  if (made.kind !== 'array') return mismatch(own, made, node);
  if (!item) return { type: made, lines: [`items = ${allocate(program.unit, made, 0)};`] };
  const { code } = coerce(program, item, made.item, node);
  const length = `uint256 length = ${bare(countOf(program, original))};`;
  return { type: made, lines: [length, ...fillLines(program.unit, made, 'length', bare(code))] };
}

function objectCopier(
  program: Program,
  type: StructType,
  copyPart: CopyPart,
  site: string,
  node: ts.Node,
): Copier {
  const original = computed(type, 'original');
  const fields = [...type.fields.keys()].map(
    (name) => [name, copyPart(heldField(program, original, name, node), name)] as const,
  );
  const copy = newObject(program, type, new Map(fields), site, node);
  return { type: copy.type, lines: [`items = ${copy.code};`] };
}

function callCopier(
  program: Program,
  value: Value,
  { type, lines }: Copier,
  node: ts.Node,
  memo = false,
): Value {
  const { unit } = program;
  const parameters = `${unit.located(value.type)} original${memo ? ', uint256 memo' : ''}`;
  const copier = unit.declare(
    `copy ${memo} ${value.type.key} to ${type.key} ${lines}`,
    `copy${unit.label(type)}`,
    (name) => uncheckedFunction(`${name}(${parameters}) pure returns (${unit.located(type)} items)`, lines),
  );
  return computed(type, call(copier, program.lower(value, node).code, ...(memo ? ['memo'] : [])));
}

/** A new array with the same items. */
export function shallowCopy(program: Program, array: Value, site: string, node: ts.Node): Value {
  return callCopier(
    program,
    array,
    arrayCopier(program, array.type as ArrayType, (item) => item, site, node),
    node,
  );
}

/** `repeated` has the types of which one object may be met twice, and must then be copied once. */
function copyOf(
  program: Program,
  value: Value,
  repeated: ReadonlySet<string>,
  siteOf: (type: Type, path: string) => string,
  path: string,
  node: ts.Node,
): Value {
  const { type } = value;
  const { unit, context } = program;
  const inner = presentType(type);
  if (!isComposite(inner)) return program.lower(value, node);
  const copyPart: CopyPart = (part, name) => copyOf(program, part, repeated, siteOf, `${path} ${name}`, node);
  const hasMemo = repeated.size > 0;
  if (type.kind === 'optional') {
    const copy = copyPart(present(program, computed(type, 'original'), node), '?');
    const lines = [`items = ${isAbsent('original')} ? original : ${wrapped(unit, copy.type, copy.code)};`];
    return callCopier(program, value, { type: optionalOf(copy.type), lines }, node, hasMemo);
  }
  const site = siteOf(inner, path);
  const copier =
    inner.kind === 'array'
      ? arrayCopier(program, inner, copyPart, site, node)
      : objectCopier(program, inner, copyPart, site, node);
  if (!repeated.has(type.key)) return callCopier(program, value, copier, node, hasMemo);
  // Handles of different types overlap, and must all differ from addresses.
  const key = inner.table
    ? `original + (${context.facts.idOf(type.key) + 1} << 128)`
    : wrapped(unit, type, 'original');
  const lines = [
    `uint256 known = ${runtime(unit, 'recall', 'memo', key)};`,
    `if (known != 0) return ${unwrapped(unit, copier.type, 'known')};`,
    ...copier.lines,
    `${runtime(unit, 'remember', 'memo', key, wrapped(unit, copier.type, 'items'))};`,
  ];
  return callCopier(program, value, { type: copier.type, lines }, node, true);
}

/** A copy in which every place has an object of its own. */
export function deepCopy(program: Program, value: Value, site: string, node: ts.Node): Value {
  return copyOf(program, value, new Set(), (_, path) => site + path, '', node);
}

/** As `structuredClone`, which keeps an object that is in two places as one. */
export function clone(program: Program, value: Value, site: string, node: ts.Node): Value {
  requireOneTypeEach(program, value.type, node);
  const repeated = repeatedIn(value.type);
  if (repeated.size === 0) return deepCopy(program, value, site, node);
  const { unit } = program;
  const original = computed(value.type, 'original');
  const copy = copyOf(program, original, repeated, (type) => `${site} ${type.key}`, '', node);
  const lines = [`uint256 memo = ${runtime(unit, 'newMemo')};`, `items = ${copy.code};`];
  return callCopier(program, value, { type: copy.type, lines }, node);
}

function repeatedIn(whole: Type): Set<string> {
  const [met, repeated] = [new Set<string>(), new Set<string>()];
  const visit = (type: Type, isInArray: boolean): void => {
    if (isComposite(type)) (isInArray || met.has(type.key) ? repeated : met).add(type.key);
    for (const part of partsOf(type)) visit(part, isInArray || type.kind === 'array');
  };
  visit(whole, false);
  return repeated;
}

/** A table's object that is read as two types has two handles, by which a copy can't tell that it is one. */
function requireOneTypeEach({ context }: Program, whole: Type, node: ts.Node): void {
  const types = new Map<unknown, string>();
  const visit = (type: Type): void => {
    for (const data of isComposite(type) && type.table ? context.pools.members(type) : []) {
      if ((types.get(data) ?? type.key) !== type.key) {
        fail(
          node,
          `${quote(node)} copies a table that has one object among rows of two forms.`,
          'separateRows',
        );
      }
      types.set(data, type.key);
    }
    partsOf(type).forEach(visit);
  };
  visit(whole);
}
