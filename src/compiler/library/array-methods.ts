// JavaScript's array methods, written in the rules subset. A call to one is compiled as a call to the function of
// that name here. A callback may change the array, so each does just what the language specifies then.
import { indexFrom, shorten, unfilled } from './primitives.ts';

type Visit<Item, Result> = (item: Item, index: number, items: Item[]) => Result;
type Fold<Item, Result> = (result: Result, item: Item, index: number, items: Item[]) => Result;

export function forEach<Item>(items: Item[], visit: Visit<Item, unknown>): void {
  const { length } = items;
  for (let index = 0; index < length && index < items.length; index++) visit(items[index], index, items);
}

export function some<Item>(items: Item[], test: Visit<Item, unknown>): boolean {
  const { length } = items;
  for (let index = 0; index < length && index < items.length; index++) {
    if (test(items[index], index, items)) return true;
  }
  return false;
}

export function every<Item>(items: Item[], test: Visit<Item, unknown>): boolean {
  const { length } = items;
  for (let index = 0; index < length && index < items.length; index++) {
    if (!test(items[index], index, items)) return false;
  }
  return true;
}

export function find<Item>(items: Item[], test: Visit<Item | undefined, unknown>): Item | undefined {
  const { length } = items;
  for (let index = 0; index < length; index++) {
    const item = index < items.length ? items[index] : undefined;
    if (test(item, index, items)) return item;
  }
  return undefined;
}

export function findIndex<Item>(items: Item[], test: Visit<Item | undefined, unknown>): number {
  const { length } = items;
  for (let index = 0; index < length; index++) {
    if (test(index < items.length ? items[index] : undefined, index, items)) return index;
  }
  return -1;
}

export function indexOf<Item>(items: Item[], wanted: Item): number {
  for (let index = 0; index < items.length; index++) if (items[index] === wanted) return index;
  return -1;
}

export function includes<Item>(items: Item[], wanted: Item): boolean {
  return indexOf(items, wanted) >= 0;
}

export function map<Item, Result>(items: Item[], make: Visit<Item, Result>): Result[] {
  const { length } = items;
  const results = unfilled<Result>(length);
  for (let index = 0; index < length; index++) {
    if (index >= items.length) throw new RangeError('The result would have a hole.');
    results[index] = make(items[index], index, items);
  }
  return results;
}

export function flatMap<Item, Result>(items: Item[], make: Visit<Item, Result[]>): Result[] {
  const results: Result[] = [];
  const { length } = items;
  for (let index = 0; index < length && index < items.length; index++) {
    for (const result of make(items[index], index, items)) results.push(result);
  }
  return results;
}

export function flat<Item>(rows: Item[][]): Item[] {
  return flatMap(rows, (row) => row);
}

export function filter<Item>(items: Item[], test: Visit<Item, unknown>): Item[] {
  const { length } = items;
  const kept = unfilled<Item>(length);
  let count = 0;
  for (let index = 0; index < length && index < items.length; index++) {
    const item = items[index];
    if (test(item, index, items)) kept[count++] = item;
  }
  shorten(kept, count);
  return kept;
}

export function reduce<Item, Result>(items: Item[], fold: Fold<Item, Result>, first: Result): Result {
  let result = first;
  const { length } = items;
  for (let index = 0; index < length && index < items.length; index++) {
    result = fold(result, items[index], index, items);
  }
  return result;
}

export function at<Item>(items: Item[], index: number): Item | undefined {
  const place = index < 0 ? items.length + index : index;
  return place >= 0 && place < items.length ? items[place] : undefined;
}

export function slice<Item>(items: Item[], start = 0, end: number = items.length): Item[] {
  const first = indexFrom(start, items.length);
  const part = unfilled<Item>(Math.max(0, indexFrom(end, items.length) - first));
  for (let index = 0; index < part.length; index++) part[index] = items[first + index];
  return part;
}

export function concat<Item>(items: Item[], more: Item[]): Item[] {
  return [...items, ...more];
}

export function fill<Item>(items: Item[], value: Item, start = 0, end: number = items.length): Item[] {
  const last = indexFrom(end, items.length);
  for (let index = indexFrom(start, items.length); index < last; index++) items[index] = value;
  return items;
}

export function reverse<Item>(items: Item[]): Item[] {
  for (let low = 0, high = items.length - 1; low < high; low++, high--) {
    [items[low], items[high]] = [items[high], items[low]];
  }
  return items;
}

export function splice<Item>(items: Item[], start: number, count: number): Item[] {
  const first = indexFrom(start, items.length);
  const taken = slice(items, first, first + Math.max(0, count));
  const left = items.length - taken.length;
  for (let index = first; index < left; index++) items[index] = items[index + taken.length];
  shorten(items, left);
  return taken;
}

export function pop<Item>(items: Item[]): Item | undefined {
  if (items.length === 0) return undefined;
  const last = items[items.length - 1];
  shorten(items, items.length - 1);
  return last;
}

export function shift<Item>(items: Item[]): Item | undefined {
  return items.length === 0 ? undefined : splice(items, 0, 1)[0];
}
