/** `items.forEach(visit)`. The compiler knows this function by name, and writes one call for each item of a constant. */
export function eachOf<Item>(items: readonly Item[], visit: (item: Item) => void): void {
  for (const item of items) visit(item);
}
