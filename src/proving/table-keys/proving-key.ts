// The parts of a snarkjs proving key that a phase 2 contribution reads or changes.
import { concatBytes } from '@noble/hashes/utils.js';
import type { Curve, Point } from '../curve-types.ts';
import { G1_BYTES, G2_BYTES, writePoint } from '../points.ts';
import { readUint32, sectionViews } from '../sections.ts';

const SECTION = { header: 2, lQuery: 8, hQuery: 9, ceremony: 10 };
const HASH_BYTES = 64;

export interface KeyParts {
  readonly delta1: Point;
  readonly delta2: Point;
  /** L, then H. A contribution multiplies delta by its secret, and divides these by it. */
  readonly queries: Uint8Array;
}

export interface BuildKey extends KeyParts {
  /** What snarkjs hashes of the circuit and of the contributions so far, to make the next one's challenge. */
  readonly history: Uint8Array;
}

function historyOf({ G1, G2 }: Curve, ceremony: Uint8Array): Uint8Array {
  let at = 0;
  const take = (length: number): Uint8Array => {
    at += length;
    return ceremony.subarray(at - length, at);
  };
  const parts = [take(HASH_BYTES)];
  for (let left = readUint32(take(4), 0); left > 0; left--) {
    for (const group of [G1, G1, G1, G2]) parts.push(writePoint(group, take(group.zeroAffine.length)));
    parts.push(take(HASH_BYTES));
    // Its kind and its name are not hashed.
    take(readUint32(take(8), 4));
  }
  return concatBytes(...parts);
}

/** The header ends with delta in G1 and in G2. */
function deltasIn(header: Uint8Array): [Uint8Array, Uint8Array] {
  return [header.subarray(-G1_BYTES - G2_BYTES, -G2_BYTES), header.subarray(-G2_BYTES)];
}

export function readBuildKey(curve: Curve, zkey: Uint8Array): BuildKey {
  const section = sectionViews(zkey, 'zkey');
  const [delta1, delta2] = deltasIn(section(SECTION.header));
  return {
    delta1,
    delta2,
    queries: concatBytes(section(SECTION.lQuery), section(SECTION.hQuery)),
    history: historyOf(curve, section(SECTION.ceremony)),
  };
}

/** A copy to prove with. Its list of contributions stays the build's, since proving never reads that. */
export function withParts(zkey: Uint8Array, { delta1, delta2, queries }: KeyParts): Uint8Array {
  const copy = new Uint8Array(zkey);
  const section = sectionViews(copy, 'zkey');
  const [first, second] = deltasIn(section(SECTION.header));
  first.set(delta1);
  second.set(delta2);
  const { length } = section(SECTION.lQuery);
  section(SECTION.lQuery).set(queries.subarray(0, length));
  section(SECTION.hQuery).set(queries.subarray(length));
  return copy;
}
