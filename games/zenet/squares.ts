export const SECOND_LIFE = 15;
/** The square that every piece lands on before it goes further. */
export const GATE = 26;
export const WATER = 27;
/** Where a piece lands when it bears off. */
export const OFF = 31;

/** The squares from 15 to 25, where pieces hide. */
export const LAYER = 0x7ffn << 14n;

/** The set of one square. Square 0 stands for none, and gives the empty set. */
export function bit(square: number): bigint {
  return (1n << BigInt(square)) >> 1n;
}

export function holds(squares: bigint, square: number): boolean {
  return (squares & bit(square)) !== 0n;
}

/** A set's squares, ascending. Not for use in rules. */
export function squaresOf(squares: bigint): number[] {
  const list: number[] = [];
  for (let left = Number(squares); left !== 0; left &= left - 1) list.push(32 - Math.clz32(left & -left));
  return list;
}
