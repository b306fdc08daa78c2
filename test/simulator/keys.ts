import { equalBytes } from '@noble/ciphers/utils.js';
import { isAccountSignature, signWithAccount } from '../../channel/model/signing/account-signature.ts';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';

function token(length, seat, digest) {
  const bytes = new Uint8Array(length);
  bytes.set(digest);
  bytes[32] = seat + 1;
  return bytes;
}

/** Stands in for signatures, for speed. Only the coalition's own seats are ever signed for by the coalition. */
export const tokenKeys = {
  sign: (seat, digest) => token(64, seat, digest),
  signAccount: (seat, digest) => token(65, seat, digest),
  verify: (seat, digest, signature) => equalBytes(signature, token(64, seat, digest)),
  verifyAccount: (seat, digest, signature) => equalBytes(signature, token(65, seat, digest)),
};

/** Answers the protocol's queries for one seat. */
export function answerWith(keys, seat) {
  return (query) => {
    if (query.ask === 'sign') return keys.sign(seat, query.digest);
    if (query.ask === 'sign-account') return keys.signAccount(seat, query.digest);
    const verify = query.ask === 'verify' ? keys.verify : keys.verifyAccount;
    return verify(query.seat, query.digest, query.signature);
  };
}

export function realKeys(records) {
  const signers = records.map(({ identity }) => nodeEd25519.signer(identity.key));
  const verifiers = signers.map(({ publicKey }) => nodeEd25519.verifier(publicKey));
  return {
    sign: (seat, digest) => signers[seat].sign(digest),
    signAccount: (seat, digest) => signWithAccount(records[seat].identity.account, digest),
    verify: (seat, digest, signature) => verifiers[seat](digest, signature),
    verifyAccount: (seat, digest, signature) =>
      isAccountSignature(records[0].terms.seats[seat].account, digest, signature),
  };
}
