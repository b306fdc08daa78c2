// A position as a short list of features, each of which has a slot in the table of weights:
// what stands on each edge, corner and long diagonal, and a few counts.

import { countEmpty, countFrontier, countMoves, discLead } from './halves.ts';

/** Eight squares, each empty, own or the other's. */
const PATTERNS = 3 ** 8;

function byteTable(placeValues: readonly number[]): Int32Array {
  return Int32Array.from({ length: 256 }, (_, byte) =>
    placeValues.reduce((sum, value, bit) => sum + ((byte >> bit) & 1) * value, 0),
  );
}
const TERNARY = byteTable([1, 3, 9, 27, 81, 243, 729, 2187]);
const REVERSED = byteTable([128, 64, 32, 16, 8, 4, 2, 1]);

let slots = 0;

function claim(count: number): number {
  slots += count;
  return slots - count;
}

/** A slot for each pattern, shared with its mirror image, in which square `i` is at `mirror[i]`. */
function patternSlots(mirror: readonly number[]): Uint16Array {
  const table = new Uint16Array(PATTERNS);
  for (let pattern = 0; pattern < PATTERNS; pattern++) {
    const image = mirror.reduce((sum, to, from) => sum + (Math.floor(pattern / 3 ** from) % 3) * 3 ** to, 0);
    table[pattern] = image < pattern ? table[image] : claim(1);
  }
  return table;
}
const EDGE = patternSlots([7, 6, 5, 4, 3, 2, 1, 0]);
const DIAGONAL = patternSlots([7, 6, 5, 4, 3, 2, 1, 0]);
/** a1 b1 c1, a2 b2 c2, a3 b3. */
const CORNER = patternSlots([0, 3, 6, 1, 4, 7, 2, 5]);
const OWN_MOVES = claim(64);
const OTHER_MOVES = claim(64);
const FRONTIER_LEAD = claim(128) + 64;
const DISC_LEAD = claim(128) + 64;
const EMPTIES = claim(64);

export const SLOTS = slots;
/** What `findFeatures` found last. */
export const features = new Int32Array(15);

// A multiplication gathers the scattered bits of a line in the top byte.

function column(top: number, bottom: number): number {
  const gather = 0x01020408;
  return (Math.imul(top & 0x01010101, gather) | (Math.imul(bottom & 0x01010101, gather) << 4)) >>> 24;
}

function diagonal(squares: number): number {
  return Math.imul(squares, 0x01010101) >>> 24;
}

function corner(edgeRow: number, second: number, third: number): number {
  return (edgeRow & 7) | ((second & 7) << 3) | ((third & 3) << 6);
}

/** Adds one seat's discs to the ten patterns, as this digit. */
function addDiscs(top: number, bottom: number, digit: number): void {
  const row1 = top & 255;
  const row2 = (top >>> 8) & 255;
  const row3 = (top >>> 16) & 255;
  const row6 = (bottom >>> 8) & 255;
  const row7 = (bottom >>> 16) & 255;
  const row8 = bottom >>> 24;
  features[0] += digit * TERNARY[row1];
  features[1] += digit * TERNARY[row8];
  features[2] += digit * TERNARY[column(top, bottom)];
  features[3] += digit * TERNARY[column(top >>> 7, bottom >>> 7)];
  features[4] += digit * TERNARY[corner(row1, row2, row3)];
  features[5] += digit * TERNARY[corner(row8, row7, row6)];
  features[6] += digit * TERNARY[corner(REVERSED[row1], REVERSED[row2], REVERSED[row3])];
  features[7] += digit * TERNARY[corner(REVERSED[row8], REVERSED[row7], REVERSED[row6])];
  features[8] += digit * TERNARY[diagonal((top & 0x08040201) | (bottom & 0x80402010))];
  features[9] += digit * TERNARY[diagonal((top & 0x10204080) | (bottom & 0x01020408))];
}

/** Fills `features`, and returns the number of empty squares. */
export function findFeatures(
  ownTop: number,
  ownBottom: number,
  otherTop: number,
  otherBottom: number,
): number {
  for (let at = 0; at < 10; at++) features[at] = 0;
  addDiscs(ownTop, ownBottom, 1);
  addDiscs(otherTop, otherBottom, 2);
  for (let at = 0; at < 10; at++) features[at] = (at < 4 ? EDGE : at < 8 ? CORNER : DIAGONAL)[features[at]];
  const emptyTop = ~(ownTop | otherTop);
  const emptyBottom = ~(ownBottom | otherBottom);
  const empties = countEmpty(ownTop, ownBottom, otherTop, otherBottom);
  features[10] = OWN_MOVES + countMoves(ownTop, ownBottom, otherTop, otherBottom);
  features[11] = OTHER_MOVES + countMoves(otherTop, otherBottom, ownTop, ownBottom);
  features[12] =
    FRONTIER_LEAD +
    countFrontier(ownTop, ownBottom, emptyTop, emptyBottom) -
    countFrontier(otherTop, otherBottom, emptyTop, emptyBottom);
  features[13] = DISC_LEAD + discLead(ownTop, ownBottom, otherTop, otherBottom);
  features[14] = EMPTIES + empties;
  return empties;
}
