import type { Witness } from '../parts/secrets.ts';
import { FIELD_MODULUS } from '../subset/field.ts';
import { keccak } from '../subset/hashes.ts';
import type { Seat } from '../subset/seats.ts';
import type { Claim } from '../subset/verdict.ts';

/** A Groth16 proof as the precompiles take it: A, B and C. */
export const PROOF_BYTES = 256;

export interface ProvedClaim {
  readonly claim: Claim;
  readonly proof: Uint8Array;
}

/** Accepts exactly what the adjudicator accepts. Each claim's signals start with the binding. */
export interface ProofVerifier {
  verify(claim: Claim, proof: Uint8Array): Promise<boolean>;
  /** The index of the first proof that `verify` refuses, or -1. */
  verifyBatch(batch: readonly ProvedClaim[]): Promise<number>;
}

/** One game's circuits, with their keys loaded. */
export interface Prover extends ProofVerifier {
  /**
   * Rejects if the witness doesn't fit the claim. Work done ahead takes a `signal`: aborting it rejects
   * the promise, and frees the processor for the proof that is wanted.
   */
  prove(claim: Claim, witness: Witness, signal?: AbortSignal): Promise<Uint8Array>;
}

/** Puts first the signal that ties a proof to one seat of one channel. */
export function bindClaim({ circuit, signals }: Claim, channel: bigint, seat: Seat): Claim {
  return { circuit, signals: [keccak(channel, seat) % FIELD_MODULUS, ...signals] };
}
