// The rules' bitboards again, each as two 32-bit halves, since a bigint allocates at every operation.
// The top half is rows 1 to 4. A function that gives a bitboard returns its top half, and leaves the other in `rest`.

/** The discs of the seat to move, and then the other's. */
export type Halves = readonly [ownTop: number, ownBottom: number, otherTop: number, otherBottom: number];

export const rest = { bottom: 0 };

/** Columns b to g, so that a line can't wrap round the board's side. */
const INNER = 0x7e7e7e7e;

export function halvesOf(own: bigint, other: bigint): Halves {
  const half = (discs: bigint): number => Number(BigInt.asIntN(32, discs));
  return [half(own), half(own >> 32n), half(other), half(other >> 32n)];
}

export function countBits(half: number): number {
  const pairs = half - ((half >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The lowest square of a bitboard that is not empty. */
export function firstSquare(top: number, bottom: number): number {
  return top !== 0 ? 31 - Math.clz32(top & -top) : 63 - Math.clz32(bottom & -bottom);
}

export function topBit(square: number): number {
  return square < 32 ? 1 << square : 0;
}

export function bottomBit(square: number): number {
  return square < 32 ? 0 : 1 << square;
}

const STRIDES = Int32Array.of(1, 7, 8, 9);

export function movesOf(ownTop: number, ownBottom: number, otherTop: number, otherBottom: number): number {
  let top = 0;
  let bottom = 0;
  for (let axis = 0; axis < 4; axis++) {
    const stride = STRIDES[axis];
    const carry = 32 - stride;
    const lineTop = stride === 8 ? otherTop : otherTop & INNER;
    const lineBottom = stride === 8 ? otherBottom : otherBottom & INNER;
    let frontTop = (ownTop << stride) & lineTop;
    let frontBottom = ((ownBottom << stride) | (ownTop >>> carry)) & lineBottom;
    while ((frontTop | frontBottom) !== 0) {
      frontBottom = (frontBottom << stride) | (frontTop >>> carry);
      frontTop <<= stride;
      top |= frontTop;
      bottom |= frontBottom;
      frontTop &= lineTop;
      frontBottom &= lineBottom;
    }
    frontTop = ((ownTop >>> stride) | (ownBottom << carry)) & lineTop;
    frontBottom = (ownBottom >>> stride) & lineBottom;
    while ((frontTop | frontBottom) !== 0) {
      frontTop = (frontTop >>> stride) | (frontBottom << carry);
      frontBottom >>>= stride;
      top |= frontTop;
      bottom |= frontBottom;
      frontTop &= lineTop;
      frontBottom &= lineBottom;
    }
  }
  rest.bottom = bottom & ~(ownBottom | otherBottom);
  return top & ~(ownTop | otherTop);
}

/** For each square, eight rays as pairs of halves: four towards higher squares, and then their opposites. */
const RAYS = new Int32Array(64 * 16);
for (let square = 0; square < 64; square++) {
  for (let ray = 0; ray < 8; ray++) {
    const sign = ray < 4 ? 1 : -1;
    const across = sign * [1, -1, 0, 1][ray % 4];
    const down = ray % 4 === 0 ? 0 : sign;
    for (
      let x = (square % 8) + across, y = (square >> 3) + down;
      (x | y) >>> 3 === 0;
      x += across, y += down
    ) {
      RAYS[16 * square + 2 * ray + (y >> 2)] |= 1 << (8 * y + x);
    }
  }
}

/** Along each ray, the discs up to the first square that is not the other's, if an own disc is there. */
export function flipsOf(
  ownTop: number,
  ownBottom: number,
  otherTop: number,
  otherBottom: number,
  square: number,
): number {
  let top = 0;
  let bottom = 0;
  for (let at = 16 * square, end = at + 8; at < end; at += 2) {
    let stops = RAYS[at] & ~otherTop;
    if (stops !== 0) {
      if ((stops & -stops & ownTop) !== 0) top |= RAYS[at] & ~(stops | -stops);
    } else {
      stops = RAYS[at + 1] & ~otherBottom;
      if ((stops & -stops & ownBottom) !== 0) {
        top |= RAYS[at];
        bottom |= RAYS[at + 1] & ~(stops | -stops);
      }
    }
    stops = RAYS[at + 9] & ~otherBottom;
    if (stops !== 0) {
      const stop = 31 - Math.clz32(stops);
      if (((ownBottom >>> stop) & 1) !== 0) bottom |= RAYS[at + 9] & (-2 << stop);
    } else {
      stops = RAYS[at + 8] & ~otherTop;
      const stop = 31 - Math.clz32(stops);
      if (stops !== 0 && ((ownTop >>> stop) & 1) !== 0) {
        top |= RAYS[at + 8] & (-2 << stop);
        bottom |= RAYS[at + 9];
      }
    }
  }
  rest.bottom = bottom;
  return top;
}

export function countMoves(ownTop: number, ownBottom: number, otherTop: number, otherBottom: number): number {
  return countBits(movesOf(ownTop, ownBottom, otherTop, otherBottom)) + countBits(rest.bottom);
}

export function countEmpty(ownTop: number, ownBottom: number, otherTop: number, otherBottom: number): number {
  return countBits(~(ownTop | otherTop)) + countBits(~(ownBottom | otherBottom));
}

export function discLead(ownTop: number, ownBottom: number, otherTop: number, otherBottom: number): number {
  return countBits(ownTop) + countBits(ownBottom) - countBits(otherTop) - countBits(otherBottom);
}

/** The empty squares next to `top` and `bottom`, where moves may come later. */
export function countFrontier(top: number, bottom: number, emptyTop: number, emptyBottom: number): number {
  const wideTop = top | ((top & 0x7f7f7f7f) << 1) | ((top >>> 1) & 0x7f7f7f7f);
  const wideBottom = bottom | ((bottom & 0x7f7f7f7f) << 1) | ((bottom >>> 1) & 0x7f7f7f7f);
  return (
    countBits((wideTop | (wideTop << 8) | (wideTop >>> 8) | (wideBottom << 24)) & emptyTop) +
    countBits((wideBottom | (wideBottom << 8) | (wideBottom >>> 8) | (wideTop >>> 24)) & emptyBottom)
  );
}

/** The position after a move, as the seat that answers it sees it. */
export function afterMove([ownTop, ownBottom, otherTop, otherBottom]: Halves, square: number): Halves {
  const top = flipsOf(ownTop, ownBottom, otherTop, otherBottom, square);
  const { bottom } = rest;
  return [
    otherTop ^ top,
    otherBottom ^ bottom,
    ownTop | top | topBit(square),
    ownBottom | bottom | bottomBit(square),
  ];
}

export function listMoves(position: Halves): number[] {
  const squares: number[] = [];
  for (let top = movesOf(...position), { bottom } = rest; (top | bottom) !== 0; ) {
    const square = firstSquare(top, bottom);
    squares.push(square);
    top ^= topBit(square);
    bottom ^= bottomBit(square);
  }
  return squares;
}
