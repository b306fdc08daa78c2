import type { Facts } from './facts.ts';
import type { ArrayType, StructType } from './types.ts';

/** A table array's handle is the place of its first item in the pool, then this many bits of length. */
export const LENGTH_BITS = 13;

/** A row that nothing reads. */
export const NO_ROW = Symbol('no row');

/**
 * The constant objects and arrays that the rules pass around at run time, pooled by type. An object's
 * handle is its row in the pool. The pool of an array type holds the items of all its arrays, end to end.
 */
export class Pools {
  readonly #facts: Facts;
  readonly #pools = new Map<string, { rows: unknown[]; handles: Map<unknown, number> }>();

  constructor(facts: Facts) {
    this.#facts = facts;
  }

  rows(type: ArrayType | StructType): readonly unknown[] {
    return this.#pools.get(type.key)?.rows ?? [];
  }

  /** The constants that a handle of this type may stand for. */
  members(type: ArrayType | StructType): unknown[] {
    return [...(this.#pools.get(type.key)?.handles.keys() ?? [])];
  }

  handle(type: ArrayType | StructType, data: unknown): number {
    const pool = this.#pools.get(type.key) ?? { rows: [] as unknown[], handles: new Map() };
    this.#pools.set(type.key, pool);
    if (!pool.handles.has(data)) {
      const { rows } = pool;
      const items = type.kind === 'array' ? (data as unknown[]) : undefined;
      pool.handles.set(data, items ? rows.length * 2 ** LENGTH_BITS + items.length : rows.length);
      // An empty array takes a row too, so that no two arrays have one handle.
      rows.push(...(items?.length === 0 ? [NO_ROW] : (items ?? [data])));
      this.#facts.noteGrowth();
    }
    return pool.handles.get(data);
  }
}
