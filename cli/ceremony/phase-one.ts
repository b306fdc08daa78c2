import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { describeError, InputError } from '../terminal/errors.ts';

/** Powers of tau, whose hash has been checked. */
export interface PhaseOne {
  readonly file: string;
  readonly bytes: Uint8Array;
  readonly hash: string;
}

/** The Hermez ceremony's file for 2^11 constraints, and its BLAKE2b-512 as the README of snarkjs lists it. */
export const HERMEZ = {
  name: 'powersOfTau28_hez_final_11.ptau',
  hash: '47c282116b892e5ac92ca238578006e31a47e7c7e70f0baa8b687f0a5203e28ea07bbbec765a98dcd654bad618475d4661bfaec3bd9ad2ed12e7abc251d94d33',
};

/** Whoever made a phase 1 alone can forge proofs, so a file is trusted only by its hash. */
export async function checkPhaseOne(file: string, expected: string = HERMEZ.hash): Promise<PhaseOne> {
  const bytes = await readFile(file).catch((cause) => {
    throw new InputError(
      `${file} can't be read (${describeError(cause)}); give --ptau the path of ${HERMEZ.name}.`,
    );
  });
  const hash = createHash('blake2b512').update(bytes).digest('hex');
  if (hash !== expected.toLowerCase()) {
    throw new InputError(
      `${file} does not have the expected BLAKE2b-512; use ${HERMEZ.name}, or give another file's published hash with --ptau-hash.`,
    );
  }
  return { file, bytes, hash };
}
