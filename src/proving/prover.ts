import type { Witness } from '../parts/secrets.ts';
import { FIELD_MODULUS } from '../subset/field.ts';
import { keccak } from '../subset/hashes.ts';
import type { Seat } from '../subset/seats.ts';
import type { Claim } from '../subset/verdict.ts';
import type { KeyFault } from './table-keys/ceremony.ts';
import type { KeyChain, KeyNames } from './table-keys/key-chain.ts';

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
  /** The same circuits under a table's own keys. Rejects unless the deltas give the named hashes. */
  withKeys?(names: KeyNames): Promise<ProofVerifier>;
}

/** Phase 2 among a table's clients, from the build's keys on. */
export interface KeyMaker {
  /** Why the chain is refused, if it is. */
  check(chain: KeyChain): Promise<KeyFault | undefined>;
  /** Adds to a chain that has passed `check`, or starts one. The secret is drawn for this call, and kept nowhere. */
  contribute(before?: KeyChain): Promise<KeyChain>;
}

/** One game's circuits, with their keys loaded. */
export interface Prover extends ProofVerifier {
  /**
   * Rejects if the witness doesn't fit the claim. Work done ahead takes a `signal`: aborting it rejects
   * the promise, and frees the processor for the proof that is wanted.
   */
  prove(claim: Claim, witness: Witness, signal?: AbortSignal): Promise<Uint8Array>;
  /** Without the chain that the names come from, the result only verifies. */
  withKeys?(names: KeyNames, chain?: KeyChain): Promise<Prover>;
  /** A staked table by link needs this and `withKeys`. The package's own provers have both. */
  readonly ceremony?: KeyMaker;
}

/** Puts first the signal that ties a proof to one seat of one channel. */
export function bindClaim({ circuit, signals }: Claim, channel: bigint, seat: Seat): Claim {
  return { circuit, signals: [keccak(channel, seat) % FIELD_MODULUS, ...signals] };
}

/** Whether a verifying key, in hexadecimal, is one that a build makes by itself. Its alpha is the generator, (1, 2). */
export function isDevelopmentKey(key: string): boolean {
  return /^0x0{63}10{63}2/.test(key);
}
