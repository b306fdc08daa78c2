import { hexToBytes } from '@noble/hashes/utils.js';
import type { Verifier as ProofVerifier } from '../../src/proving/prover.ts';
import { isAccountSignature, signWithAccount } from '../chain/account-signature.ts';
import type { Awaitable, Ed25519, Verifier } from '../keys/ed25519.ts';
import type { Answer, Asking, Query } from '../protocol/queries.ts';
import type { SeatRecord } from '../store/store.ts';
import type { Terms } from '../terms.ts';

export type Answering = (query: Query) => Awaitable<Answer>;

export function seatVerifiers(ed25519: Ed25519, { seats }: Terms): Promise<Verifier[]> {
  return Promise.all(seats.map(({ key }) => ed25519.verifier(hexToBytes(key.slice(2)))));
}

/** Answers the protocol's questions with a seat's real keys. */
export async function seatCryptography(
  { terms, identity }: Pick<SeatRecord, 'terms' | 'identity'>,
  ed25519: Ed25519,
  proofs?: ProofVerifier,
): Promise<Answering> {
  const [signer, verifiers] = await Promise.all([
    ed25519.signer(identity.key),
    seatVerifiers(ed25519, terms),
  ]);
  return (query) => {
    switch (query.ask) {
      case 'sign':
        return signer.sign(query.digest);
      case 'verify':
        return verifiers[query.seat](query.digest, query.signature);
      case 'sign-account':
        return signWithAccount(identity.account, query.digest);
      case 'verify-account':
        return isAccountSignature(terms.seats[query.seat].account, query.digest, query.signature);
      case 'verify-proof':
        return proofs?.verify(query.claim, query.proof) ?? false;
    }
  };
}

/** Runs to the end, without a promise for as long as every answer comes at once. */
export function drive<T>(asking: Asking<T>, answer: Answering, given: Answer = false): Awaitable<T> {
  for (let step = asking.next(given); ; ) {
    if (step.done) return step.value;
    const answered = answer(step.value);
    if (answered instanceof Promise) return answered.then((late) => drive(asking, answer, late));
    step = asking.next(answered);
  }
}
