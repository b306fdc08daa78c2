// One shared buffer: a DataView of a small array would move that array off the heap.
const scratch = new Uint8Array(32);
const scratchView = new DataView(scratch.buffer);

/** Writes up to 32 bits at bit `at` of zeroed bytes. */
export function writeBits(bytes: Uint8Array, at: number, width: number, value: number): void {
  let rest = value;
  for (let end = at + width; rest !== 0; ) {
    const shift = -end & 7;
    bytes[(end - 1) >> 3] |= rest << shift;
    rest >>>= 8 - shift;
    end -= 8 - shift;
  }
}

export function readBits(bytes: Uint8Array, at: number, width: number): number {
  // Most fields lie within one byte or two.
  const end = (at & 7) + width;
  if (width > 0 && end <= 16) {
    const pair = (bytes[at >> 3] << 8) | (end > 8 ? bytes[(at >> 3) + 1] : 0);
    return (pair >> (16 - end)) & ((1 << width) - 1);
  }
  let value = 0;
  for (let from = at, left = width; left > 0; ) {
    const room = 8 - (from & 7);
    const taken = Math.min(room, left);
    value = value * (1 << taken) + ((bytes[from >> 3] >> (room - taken)) & ((1 << taken) - 1));
    from += taken;
    left -= taken;
  }
  return value;
}

/** Writes `length` big-endian bytes, at most 32, at byte `at`. */
export function writeBigint(bytes: Uint8Array, at: number, length: number, value: bigint): void {
  let rest = value;
  for (let end = 32; end > 32 - length; end -= 8) {
    if (end < 32) rest >>= 64n;
    scratchView.setBigUint64(end - 8, rest);
  }
  for (let index = 0; index < length; index++) bytes[at + index] = scratch[32 - length + index];
}

export function readBigint(bytes: Uint8Array, at: number, length: number): bigint {
  if (length === 0) return 0n;
  const start = (32 - length) & ~7;
  for (let index = start; index < 32; index++) {
    scratch[index] = index < 32 - length ? 0 : bytes[at + index - 32 + length];
  }
  let value = scratchView.getBigUint64(start);
  for (let next = start + 8; next < 32; next += 8) value = (value << 64n) | scratchView.getBigUint64(next);
  return value;
}
