import type { Shape } from '../../schema/shapes.ts';
import {
  arrayOf,
  BIGINT,
  BOOLEAN,
  NEVER,
  NUMBER,
  optionalOf,
  STATIC,
  STRING,
  structOf,
  type Type,
  tupleOf,
} from './types.ts';

const MAX_TABLE_DEPTH = 8;

export function isShape(data: unknown): data is Shape {
  return typeof data === 'object' && data !== null && 'kind' in data && 'width' in data && 'aligned' in data;
}

function isRecord(data: unknown): data is Record<string, unknown> {
  if (typeof data !== 'object' || data === null || isShape(data)) return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(data));
}

/** Array methods skip a hole, which nothing on chain stands for. */
export function isDense(data: unknown): data is unknown[] {
  return Array.isArray(data) && Object.keys(data).length === data.length;
}

/** The one type of all these constants. Siblings are typed together, so that every row fits its table. */
export function typeOfData(siblings: readonly unknown[], depth = 0): Type {
  if (siblings.length === 0) return NEVER;
  const present = siblings.filter((data) => data !== null && data !== undefined);
  if (present.length < siblings.length) return optionalOf(typeOfData(present, depth));
  const scalar = [NUMBER, BIGINT, BOOLEAN, STRING].find(({ kind }) =>
    siblings.every((data) => typeof data === kind),
  );
  if (scalar || depth > MAX_TABLE_DEPTH) return scalar ?? STATIC;
  const inner = (values: unknown[]): Type => typeOfData([...new Set(values)], depth + 1);
  if (siblings.every(isDense)) {
    const item = inner(siblings.flat());
    const [first] = siblings;
    if (item !== STATIC || siblings.some(({ length }) => length !== first.length)) return arrayOf(item, true);
    return tupleOf(
      first.map((_, at) => inner(siblings.map((row) => row[at]))),
      true,
    );
  }
  if (!siblings.every(isRecord)) return STATIC;
  const fields = [...new Set(siblings.flatMap(Object.keys))].map((name): [string, Type] => [
    name,
    inner(siblings.map((record) => record[name])),
  ]);
  return structOf(fields, 'Row', true);
}
