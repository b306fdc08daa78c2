import type { ArrayType } from '../model/types.ts';
import { assembly, block, call, uncheckedFunction } from './text.ts';
import type { Unit } from './unit.ts';

/** The Solidity array that holds the items of an array in memory. */
export function itemsOf(unit: Unit, type: ArrayType, code: string): string {
  return unit.grows(type) ? `${code}.items` : code;
}

function arrayFunction(
  unit: Unit,
  verb: string,
  type: ArrayType,
  rest: string,
  body: () => string[],
): string {
  return unit.declare(`${verb} ${type.key}`, verb + unit.label(type), (name) =>
    uncheckedFunction(name + rest, body()),
  );
}

/** Solidity's `new` would build a zeroed struct for each item. */
function reserve(unit: Unit, type: ArrayType, length: string | number): string {
  const rest = `(uint256 length) pure returns (${unit.type(type.item)}[] memory items)`;
  const allocator = arrayFunction(unit, 'new', type, rest, () =>
    assembly([
      'items := mload(0x40)',
      'mstore(items, length)',
      'mstore(0x40, add(items, shl(5, add(length, 1))))',
    ]),
  );
  return call(allocator, length);
}

/** An array whose items the caller must all set. */
export function allocate(unit: Unit, type: ArrayType, length: string | number): string {
  const items = reserve(unit, type, length);
  return unit.grows(type) ? call(unit.type(type), items, 0) : items;
}

/** The lines that make `items` and set each `items[i]`. */
export function fillLines(unit: Unit, type: ArrayType, length: string | number, item: string): string[] {
  return [
    `items = ${allocate(unit, type, length)};`,
    `for (uint256 i = 0; i < ${length}; i++) ${itemsOf(unit, type, 'items')}[i] = ${item};`,
  ];
}

/** The statement that cuts an array down to `length`, which is no more than it has. */
export function shorten(unit: Unit, type: ArrayType, code: string, length: string): string {
  const rest = `(${unit.type(type.item)}[] memory items, uint256 length) pure`;
  const shortener = arrayFunction(unit, 'shorten', type, rest, () => assembly(['mstore(items, length)']));
  return `${call(shortener, itemsOf(unit, type, code), length)};`;
}

/** The statement that adds an item. A full array moves its items to twice the room. */
export function append(unit: Unit, type: ArrayType, code: string, item: string): string {
  unit.letGrow(type);
  const rest = `(${unit.located(type)} list, ${unit.located(type.item)} item) pure`;
  const appender = arrayFunction(unit, 'push', type, rest, () => [
    `${unit.type(type.item)}[] memory items = list.items;`,
    'uint256 length = items.length;',
    ...block('if (length >= list.room)', [
      'list.room = 2 * length + 4;',
      `${unit.type(type.item)}[] memory moved = ${reserve(unit, type, 'list.room')};`,
      ...assembly(['mcopy(add(moved, 32), add(items, 32), shl(5, length))']),
      'list.items = items = moved;',
    ]),
    ...assembly(['mstore(items, add(length, 1))']),
    'items[length] = item;',
  ]);
  return `${call(appender, code, item)};`;
}
