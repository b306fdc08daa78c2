// Bit `8 * row + column` of a bitboard is a square, with a1 as bit 0.

const BOARD = 0xffffffffffffffffn;
/** Columns b to g: a line that runs sideways can flip nothing on the edge, so it can't wrap round. */
const INNER_COLUMNS = 0x7e7e7e7e7e7e7e7en;

/** The discs among `flippable` that a disc on `placed` encloses along one axis, in both directions. */
function enclosed(placed: bigint, own: bigint, flippable: bigint, stride: bigint): bigint {
  let flipped = 0n;
  let line = 0n;
  let next = placed << stride;
  while ((next & flippable) !== 0n) {
    line |= next;
    next <<= stride;
  }
  if (line !== 0n && (next & own) !== 0n) flipped = line;
  line = 0n;
  next = placed >> stride;
  while ((next & flippable) !== 0n) {
    line |= next;
    next >>= stride;
  }
  return line !== 0n && (next & own) !== 0n ? flipped | line : flipped;
}

export function flips(own: bigint, other: bigint, placed: bigint): bigint {
  const inner = other & INNER_COLUMNS;
  return (
    enclosed(placed, own, inner, 1n) |
    enclosed(placed, own, inner, 7n) |
    enclosed(placed, own, other, 8n) |
    enclosed(placed, own, inner, 9n)
  );
}

/** The squares just past each unbroken line of `flippable` that starts at an own disc, along one axis. */
function lineEnds(own: bigint, flippable: bigint, stride: bigint): bigint {
  let ends = 0n;
  for (let front = (own << stride) & flippable; front !== 0n; front &= flippable) {
    front <<= stride;
    ends |= front;
  }
  for (let front = (own >> stride) & flippable; front !== 0n; front &= flippable) {
    front >>= stride;
    ends |= front;
  }
  return ends;
}

const STRIDES = [8n, 1n, 7n, 9n];

/** The squares where `own` may play; with `anyWillDo`, at least one of them if there is one. */
export function moves(own: bigint, other: bigint, anyWillDo: boolean): bigint {
  const empty = BOARD ^ (own | other);
  let found = 0n;
  for (const stride of STRIDES) {
    found |= lineEnds(own, stride === 8n ? other : other & INNER_COLUMNS, stride) & empty;
    if (anyWillDo && found !== 0n) break;
  }
  return found;
}

export function countDiscs(discs: bigint): number {
  const pairs = discs - ((discs >> 1n) & 0x5555555555555555n);
  const nibbles = (pairs & 0x3333333333333333n) + ((pairs >> 2n) & 0x3333333333333333n);
  const bytes = (nibbles + (nibbles >> 4n)) & 0x0f0f0f0f0f0f0f0fn;
  return Number(((bytes * 0x0101010101010101n) >> 56n) & 0xffn);
}
