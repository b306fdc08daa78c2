// snarkjs, with its keys and proofs in the adjudicator's layouts.
import { numberToBytesBE } from '@noble/curves/utils.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { groth16, zKey } from 'snarkjs';
import type { Curve } from './curve-types.ts';
import { ProofLogger } from './tuning.ts';

type G1 = readonly string[];
type G2 = readonly (readonly string[])[];

const words = (...values: string[]): Uint8Array =>
  concatBytes(...values.map((value) => numberToBytesBE(BigInt(value), 32)));
/** snarkjs writes infinity with a third coordinate of 0, and the precompiles as zeros. */
const packG1 = ([x, y, z]: G1): Uint8Array => (z === '0' ? words('0', '0') : words(x, y));
const packG2 = ([[x0, x1], [y0, y1]]: G2): Uint8Array => words(x1, x0, y1, y0);

/** alpha, beta, gamma, delta, and a point for 1 and for each signal. */
export async function verifyingKeyOf(zkey: Uint8Array): Promise<Uint8Array> {
  const key: { vk_alpha_1: G1; vk_beta_2: G2; vk_gamma_2: G2; vk_delta_2: G2; IC: G1[] } =
    await zKey.exportVerificationKey(zkey);
  return concatBytes(
    packG1(key.vk_alpha_1),
    ...[key.vk_beta_2, key.vk_gamma_2, key.vk_delta_2].map(packG2),
    ...key.IC.map(packG1),
  );
}

/** Proves a witness file, on the curve that snarkjs shares. Aborting frees the threads at the end of the current stage. */
export async function proveWitness(
  curve: Curve,
  zkey: Uint8Array,
  wtns: Uint8Array,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const logger = new ProofLogger(signal);
  // What the threads have been given can't be taken back, so a proof that may be dropped goes stage by stage.
  if (!signal) logger.startSums(curve, zkey, wtns);
  const { proof } = await groth16.prove(zkey, wtns, logger);
  return concatBytes(packG1(proof.pi_a), packG2(proof.pi_b), packG1(proof.pi_c));
}
