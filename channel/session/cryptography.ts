import type { ProofVerifier } from '../../src/proving/prover.ts';
import { isAccountSignature, signWithAccount } from '../model/signing/account-signature.ts';
import type { Awaitable, Ed25519 } from '../model/signing/ed25519.ts';
import { signatureChecks } from '../model/signing/ed25519.ts';
import type { Answer, Asking, Query } from '../protocol/queries.ts';
import type { SeatRecord } from '../store/store.ts';

export type Answering = (query: Query) => Awaitable<Answer>;

/** Answers the protocol's questions with a seat's real keys. */
export async function seatCryptography(
  { terms, identity }: Pick<SeatRecord, 'terms' | 'identity'>,
  ed25519: Ed25519,
  proofs?: ProofVerifier,
): Promise<Answering> {
  const [signer, verifiers] = await Promise.all([
    ed25519.signer(identity.key),
    signatureChecks(ed25519, terms),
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
