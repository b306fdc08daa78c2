// The compiler knows each function in this file by name, and writes its EVM equivalent.

/** Integer division of numbers, rounding towards zero. */
export function div(dividend: number, divisor: number): number {
  if (divisor === 0) throw new RangeError('Division by zero.');
  return (dividend - (dividend % divisor)) / divisor + 0;
}

/** A new array of one number, bigint, boolean or name. */
export function filled<T extends number | bigint | boolean | string>(length: number, value: T): Widened<T>[] {
  return new Array(length).fill(value);
}

type Widened<T> = T extends number ? number : T extends bigint ? bigint : T extends boolean ? boolean : T;
