import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { type Ed25519, verifyCofactored } from './ed25519.ts';

const base64url = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64url');
const CURVE = { kty: 'OKP', crv: 'Ed25519' };

export const nodeEd25519: Ed25519 = {
  signer(secretKey) {
    // Node derives the public half itself, and only asks that `x` is there.
    const key = createPrivateKey({ format: 'jwk', key: { ...CURVE, d: base64url(secretKey), x: '' } });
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
