import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { base64urlnopad } from '@scure/base';
import { type Ed25519, portableEd25519, verifyCofactored } from './ed25519.ts';

/** What precedes the 32 secret bytes in an ed25519 PKCS #8 key (RFC 8410). */
const PKCS8_PREFIX = hexToBytes('302e020100300506032b657004220420');
const source = (bytes: Uint8Array): BufferSource => bytes as Uint8Array<ArrayBuffer>;

const subtleEd25519: Ed25519 = {
  async signer(secretKey) {
    const key = await crypto.subtle.importKey(
      'pkcs8',
      source(concatBytes(PKCS8_PREFIX, secretKey)),
      'Ed25519',
      true,
      ['sign'],
    );
    const { x = '' } = await crypto.subtle.exportKey('jwk', key);
    return {
      publicKey: base64urlnopad.decode(x),
      sign: async (digest) => new Uint8Array(await crypto.subtle.sign('Ed25519', key, source(digest))),
    };
  },
  async verifier(publicKey) {
    const key = await crypto.subtle.importKey('raw', source(publicKey), 'Ed25519', false, ['verify']);
    // Browsers leave out the cofactor, so they refuse a few signatures that the adjudicator accepts.
    return async (digest, signature) =>
      (await crypto.subtle.verify('Ed25519', key, source(signature), source(digest))) ||
      verifyCofactored(publicKey, digest, signature);
  },
};

/** The browser's own ed25519, except on plain HTTP and in browsers that have none. */
export async function webEd25519(): Promise<Ed25519> {
  try {
    await crypto.subtle.generateKey('Ed25519', false, ['sign']);
    return subtleEd25519;
  } catch {
    return portableEd25519;
  }
}
