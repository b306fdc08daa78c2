// Reading and changing objects, arrays and constant tables.
import { firstPlaces } from '../../../proving/gates/gates.ts';
import { isDense } from '../../model/data-types.ts';
import { flagsOf, isLess } from '../gadgets/comparisons.ts';
import {
  add,
  and,
  type Cases,
  type Integer,
  knownValue,
  literal,
  NO,
  not,
  YES,
} from '../gadgets/integers.ts';
import { type Content, MISSING } from './paths.ts';
import type { Code, Run } from './run.ts';
import {
  dataIn,
  type Form,
  fixed,
  isNullish,
  pick,
  Reference,
  scalar,
  UNDEFINED,
  type Value,
} from './values.ts';

/** As long as a schema's array may be. */
export const LONGEST = 4096;

function made(run: Run, content: Content): Value {
  const reference = new Reference(content.length !== undefined);
  run.write(reference, content);
  return fixed(reference);
}

export function newObject(run: Run, fields: Iterable<readonly [string, Value]>): Value {
  return made(run, { parts: new Map(fields) });
}

export function newArray(run: Run, items: readonly Value[], length: Integer = literal(items.length)): Value {
  return made(run, { parts: new Map(items.map((item, at) => [`${at}`, item])), length });
}

export function isArray(form: Form): boolean {
  const data = dataIn(form);
  return data instanceof Reference ? data.isArray : Array.isArray(data);
}

export function isObject(form: Form): boolean {
  const data = dataIn(form);
  return typeof data === 'object' && data !== null;
}

/** What an object, an array or a table holds now. */
export function contentOf(run: Run, form: Form): Content {
  const data = dataIn(form);
  if (data instanceof Reference) return run.read(data);
  if (!isObject(form)) run.wiring.refuse('This is no object or array.', 'plainData');
  if (Array.isArray(data) && !isDense(data)) run.wiring.refuse('This array has holes.', 'arrayFrom');
  return {
    parts: new Map(Object.entries(data as object).map(([name, part]) => [name, fixed(part)])),
    length: Array.isArray(data) ? literal(data.length) : undefined,
  };
}

/** The value, which must be an array wherever it is present. */
export function asArray(run: Run, value: Value): Value {
  const array = run.only(value, (form) => !isNullish(form));
  return array.every(([, form]) => isArray(form)) ? array : run.wiring.refuse('This is no array.', 'array');
}

/** Runs the code for each object that the value may be. */
export function eachObject(run: Run, value: Value, code: Code<[Form]>): Value {
  return run.each(
    run.only(value, (form) => !isNullish(form)),
    code,
  );
}

function isWithin({ wiring }: Run, index: Integer, length: Integer): Integer {
  return and(wiring, not(isLess(wiring, index, NO)), isLess(wiring, index, length));
}

/** The names that a key may stand for, among those that an array of this length has room for. */
function namesOf(run: Run, key: Value, length: Integer | undefined): Cases<string> {
  if (key.some(([, form]) => typeof dataIn(form) === 'string')) {
    return run
      .only(key, (form) => !isNullish(form))
      .map(([when, form]) => {
        const name = dataIn(form);
        if (typeof name !== 'string') run.wiring.refuse('This key may be a name or a number.', 'sameType');
        if (name in Object.prototype) run.wiring.refuse(`Every object inherits "${name}".`, 'rename');
        // Only a number is checked against the length, and what lies past that is the prover's to choose.
        if (length && name !== 'length') run.wiring.refuse(`This asks an array for "${name}".`, 'convert');
        return [when, name];
      });
  }
  const index = run.number(key);
  if (knownValue(index) !== undefined) return [[YES, `${index.range.min}`]];
  if (!length) run.wiring.refuse('This picks a field of an object by a number.', 'array');
  return flagsOf(run.wiring, index, Number(length.range.max)).map((flag, at) => [flag, `${at}`]);
}

function present(run: Run, part: Value = UNDEFINED): Value {
  if (!part.some(([, form]) => dataIn(form) === MISSING)) return part;
  return pick(
    run.wiring,
    part.map(([when, form]) => [when, dataIn(form) === MISSING ? UNDEFINED : [[YES, form]]]),
  );
}

export function memberOf(run: Run, container: Value, key: Value): Value {
  const isIndex = key.some(([, { kind }]) => kind === 'number');
  return eachObject(run, container, (form) => {
    const data = dataIn(form);
    // A built-in, such as `Math`, lists none of its members.
    if (!isIndex && !(data instanceof Reference) && (isObject(form) || typeof data === 'function'))
      return run.each(namesOf(run, key, undefined), (name) => fixed(Reflect.get(data as object, name)));
    const { parts, length } = contentOf(run, form);
    const names = namesOf(run, key, length);
    if (!length || !isIndex) {
      const field = (name: string): Value =>
        length && name === 'length' ? scalar('number', length) : present(run, parts.get(name));
      return pick(
        run.wiring,
        names.map(([when, name]) => [when, field(name)]),
      );
    }
    const possible = names.filter(([when]) => knownValue(when) !== 0n);
    const item = pick(
      run.wiring,
      possible.map(([when, name]) => [when, parts.get(name) ?? []]),
    );
    return pick(run.wiring, [
      [isWithin(run, run.number(key), length), item],
      [YES, knownValue(isWithin(run, run.number(key), length)) === 1n ? item : UNDEFINED],
    ]);
  });
}

export const fieldOf = (run: Run, container: Value, name: string | number): Value =>
  memberOf(run, container, fixed(name));

export const lengthOf = (run: Run, array: Value): Integer => run.number(fieldOf(run, array, 'length'));

/** Replaces the content of each object that the value may be. */
export function change(run: Run, container: Value, next: (content: Content) => Content): void {
  eachObject(run, container, (form) => {
    const data = dataIn(form);
    if (!(data instanceof Reference)) run.wiring.refuse('This changes a constant.', 'copyTable');
    run.write(data, next(run.read(data)));
  });
}

function withPart(run: Run, { parts, length }: Content, key: Value, value: Value): Content {
  const changed = new Map(parts);
  for (const [when, name] of namesOf(run, key, length)) {
    if (length && name === 'length') run.wiring.refuse("This sets an array's length.", 'shorten');
    const before = parts.get(name) ?? (length ? [] : fixed(MISSING));
    changed.set(
      name,
      pick(run.wiring, [
        [when, value],
        [YES, before],
      ]),
    );
  }
  return { parts: changed, length };
}

export function setMember(run: Run, container: Value, key: Value, value: Value): void {
  change(run, container, (content) => {
    if (content.length && key.some(([, { kind }]) => kind === 'number'))
      run.forbid(not(isWithin(run, run.number(key), content.length)));
    return withPart(run, content, key, value);
  });
}

export function push(run: Run, array: Value, item: Value): void {
  change(run, array, ({ parts, length = NO }) => {
    if (length.range.max >= LONGEST) run.wiring.refuse(`This array may grow past ${LONGEST} items.`, 'bound');
    return withPart(run, { parts, length: add(length, YES) }, scalar('number', length), item);
  });
}

/** Visits the items that an array has at the start. */
export function eachItem(run: Run, array: Value, visit: (item: Value, index: number) => void): void {
  eachObject(run, asArray(run, array), (form) => {
    const { parts, length = NO } = contentOf(run, form);
    for (const at of firstPlaces(Number(length.range.max))) {
      const item = parts.get(`${at}`) ?? [];
      if (item.length > 0) run.branch(isLess(run.wiring, literal(at), length), () => visit(item, at));
    }
  });
}

/** A deep copy. With `twins`, an object that is reached twice is copied once, as `structuredClone` does. */
export function deepCopy(run: Run, value: Value, twins?: Map<unknown, Value>, depth = 0): Value {
  if (depth > 16)
    run.wiring.refuse('This copies an object that holds itself, or is nested too deep.', 'plainData');
  const copyOf = (form: Form): Value => {
    const known = twins?.get(dataIn(form));
    if (known || !isObject(form)) return known ?? [[YES, form]];
    const { parts, length } = contentOf(run, form);
    const copies = [...parts].map(([name, part]) => [name, deepCopy(run, part, twins, depth + 1)] as const);
    const twin = made(run, { parts: new Map(copies), length });
    twins?.set(dataIn(form), twin);
    return twin;
  };
  return pick(
    run.wiring,
    value.map(([when, form]) => [when, copyOf(form)]),
  );
}
