// What the array methods are built from. The compiler knows the first two by name, and writes their EVM equivalent.

/** An array whose items must all be set, or cut off, before any other code sees it. */
export function unfilled<Item>(length: number): Item[] {
  return new Array(length);
}

export function shorten(items: unknown[], length: number): void {
  items.length = length;
}

/** The place that an argument of `slice` stands for: a negative one counts from the end. */
export function indexFrom(index: number, length: number): number {
  return index < 0 ? Math.max(0, length + index) : Math.min(index, length);
}
