// libsodium signs and checks in little more than half the time of Node's own OpenSSL.
import sodium from 'sodium-native';
import { type Ed25519, verifyCofactored } from './ed25519.ts';

/** Its types ask for a Buffer, where it takes any typed array. */
const asBuffer = (bytes: Uint8Array): Buffer => bytes as Buffer;

export const nodeEd25519: Ed25519 = {
  signer(secretKey) {
    const publicKey = new Uint8Array(sodium.crypto_sign_PUBLICKEYBYTES);
    const pair = Buffer.alloc(sodium.crypto_sign_SECRETKEYBYTES);
    sodium.crypto_sign_seed_keypair(asBuffer(publicKey), pair, asBuffer(secretKey));
    return {
      publicKey,
      sign(digest) {
        const signature = Buffer.alloc(sodium.crypto_sign_BYTES);
        sodium.crypto_sign_detached(signature, asBuffer(digest), pair);
        return signature;
      },
    };
  },
  // libsodium refuses a few signatures that the adjudicator accepts.
  verifier: (publicKey) => (digest, signature) =>
    signature.length === sodium.crypto_sign_BYTES &&
    (sodium.crypto_sign_verify_detached(asBuffer(signature), asBuffer(digest), asBuffer(publicKey)) ||
      verifyCofactored(publicKey, digest, signature)),
};
