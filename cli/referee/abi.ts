// viem's encoder takes longer for a Reversi step than the EVM does, and a replay makes calls by the
// hundred thousand. This one knows only the referee's types, and works on hex without the 0x.

/** A word, `bytes`, or an array of either. */
export type AbiValue = bigint | number | boolean | Uint8Array | readonly AbiValue[];

function word(value: bigint | number | boolean): string {
  const whole = BigInt(value);
  return (whole < 0n ? BigInt.asUintN(256, whole) : whole).toString(16).padStart(64, '0');
}

function dynamic(value: Uint8Array | readonly AbiValue[]): string {
  if (!(value instanceof Uint8Array)) return word(value.length) + encodeAbi(value);
  const hex = Buffer.from(value).toString('hex');
  return word(value.length) + hex.padEnd(64 * Math.ceil(value.length / 32), '0');
}

export function encodeAbi(values: readonly AbiValue[]): string {
  let head = '';
  let tail = '';
  for (const value of values) {
    head += word(typeof value === 'object' ? 32 * values.length + tail.length / 2 : value);
    if (typeof value === 'object') tail += dynamic(value);
  }
  return head + tail;
}

/** A reason or a circuit's name, as the `bytes32` that the referee gives for it. */
export function nameWord(name: string): bigint {
  return name === '' ? 0n : BigInt(`0x${Buffer.from(name).toString('hex').padEnd(64, '0')}`);
}

/** Reads the parts of an encoding, each by its place among the results. */
export class AbiReader {
  readonly #hex: string;

  constructor(hex: string) {
    this.#hex = hex;
  }

  word(place: number): bigint {
    return BigInt(`0x${this.#hex.slice(64 * place, 64 * (place + 1))}`);
  }

  name(place: number): string {
    return Buffer.from(word(this.word(place)), 'hex')
      .toString()
      .replaceAll('\0', '');
  }

  words(place: number): bigint[] {
    const start = Number(this.word(place)) / 32;
    return Array.from({ length: Number(this.word(start)) }, (_, at) => this.word(start + 1 + at));
  }

  bytes(place: number): Uint8Array {
    const start = Number(this.word(place)) / 32;
    return Buffer.from(this.#hex.slice(64 * (start + 1)), 'hex').subarray(0, Number(this.word(start)));
  }
}
