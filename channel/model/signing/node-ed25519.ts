import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { type Ed25519, verifyCofactored } from './ed25519.ts';

const base64url = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64url');
const CURVE = { kty: 'OKP', crv: 'Ed25519' };
/** What RFC 8410 puts before a secret key. Unlike a JWK, this form needs no public half. */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

export const nodeEd25519: Ed25519 = {
  signer(secretKey) {
    const key = createPrivateKey({
      format: 'der',
      type: 'pkcs8',
      key: Buffer.concat([PKCS8_PREFIX, secretKey]),
    });
    const { x = '' } = key.export({ format: 'jwk' });
    return {
      publicKey: new Uint8Array(Buffer.from(x, 'base64url')),
      sign: (digest) => sign(null, digest, key),
    };
  },
  verifier(publicKey) {
    const key = createPublicKey({ format: 'jwk', key: { ...CURVE, x: base64url(publicKey) } });
    // OpenSSL leaves out the cofactor, so it refuses a few signatures that the adjudicator accepts.
    return (digest, signature) =>
      verify(null, digest, key, signature) || verifyCofactored(publicKey, digest, signature);
  },
};
