import type { Claim, Seat } from '../../src/index.ts';

/**
 * The cryptography that the protocol asks its runner for. Each answer is a function of the question
 * alone, so the protocol stays pure although a browser answers asynchronously.
 */
export type Query =
  | { readonly ask: 'sign' | 'sign-account'; readonly digest: Uint8Array }
  | {
      readonly ask: 'verify' | 'verify-account';
      readonly seat: Seat;
      readonly digest: Uint8Array;
      readonly signature: Uint8Array;
    }
  | { readonly ask: 'verify-proof'; readonly claim: Claim; readonly proof: Uint8Array };

export type Answer = Uint8Array | boolean;
export type Asking<T> = Generator<Query, T, Answer>;

export function* sign(digest: Uint8Array): Asking<Uint8Array> {
  return (yield { ask: 'sign', digest }) as Uint8Array;
}

export function* signAccount(digest: Uint8Array): Asking<Uint8Array> {
  return (yield { ask: 'sign-account', digest }) as Uint8Array;
}

export function* isSigned(seat: Seat, digest: Uint8Array, signature: Uint8Array): Asking<boolean> {
  return (yield { ask: 'verify', seat, digest, signature }) === true;
}

export function* isAccountSigned(seat: Seat, digest: Uint8Array, signature: Uint8Array): Asking<boolean> {
  return (yield { ask: 'verify-account', seat, digest, signature }) === true;
}

export function* isProved(claim: Claim, proof: Uint8Array): Asking<boolean> {
  return (yield { ask: 'verify-proof', claim, proof }) === true;
}
