// The forms of JavaScript's built-ins that a call's syntax picks, written in the rules subset.
import { unfilled } from './primitives.ts';

/** `Array.from({ length }, make)` */
export function generate<Item>(length: number, make: (nothing: undefined, index: number) => Item): Item[] {
  const items = unfilled<Item>(Math.max(0, length));
  for (let index = 0; index < length; index++) items[index] = make(undefined, index);
  return items;
}

/** `Array(length).fill(value)` */
export function repeat<Item>(length: number, value: Item): Item[] {
  const items = unfilled<Item>(length);
  for (let index = 0; index < length; index++) items[index] = value;
  return items;
}

/** `items.reduce(fold)` */
export function reduceFromFirst<Item>(
  items: Item[],
  fold: (result: Item, item: Item, index: number, items: Item[]) => Item,
): Item {
  const { length } = items;
  if (length === 0) throw new TypeError('There is no first item.');
  let result = items[0];
  for (let index = 1; index < length && index < items.length; index++) {
    result = fold(result, items[index], index, items);
  }
  return result;
}

/** `items.push(...more)` */
export function pushAll<Item>(items: Item[], more: Item[]): number {
  for (const item of more) items.push(item);
  return items.length;
}

/** `Math.min(...items)` and `Math.max(...items)`. With no items they give an infinity, and this reverts. */
export function extreme(items: number[], pick: (first: number, second: number) => number): number {
  let best = +items[0];
  for (const item of items) best = pick(best, item);
  return best;
}
