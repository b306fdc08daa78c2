import type { Witness } from '../secrets.ts';
import { FIELD_MODULUS } from '../subset/field.ts';
import { keccak } from '../subset/hashes.ts';
import type { Seat } from '../subset/seats.ts';
import type { Claim } from '../subset/verdict.ts';

/** A Groth16 proof as the precompiles take it: A, B and C. */
export const PROOF_BYTES = 256;

/** One game's circuits, with their keys loaded. Each claim's signals start with the binding. */
export interface Prover {
  prove(claim: Claim, witness: Witness): Promise<Uint8Array>;
  /** Accepts exactly what the adjudicator accepts. */
  verify(claim: Claim, proof: Uint8Array): Promise<boolean>;
}

/** Puts first the signal that ties a proof to one seat of one channel. */
export function bindClaim({ circuit, signals }: Claim, channel: bigint, seat: Seat): Claim {
  return { circuit, signals: [keccak(channel, seat) % FIELD_MODULUS, ...signals] };
}
