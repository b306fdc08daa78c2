import { chacha20poly1305, xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { concatBytes, randomBytes } from '@noble/hashes/utils.js';
import { derive } from '../model/derive.ts';

const RANDOM_NONCE_BYTES = 24;
const COUNTED_NONCE_BYTES = 12;

/** Hides what everyone with a secret may read, such as a link's. */
export class SharedCipher {
  readonly #key: Uint8Array;

  constructor(secret: Uint8Array) {
    this.#key = derive('room key', secret);
  }

  seal(plain: Uint8Array): Uint8Array {
    const nonce = randomBytes(RANDOM_NONCE_BYTES);
    return concatBytes(nonce, xchacha20poly1305(this.#key, nonce).encrypt(plain));
  }

  open(sealed: Uint8Array): Uint8Array | undefined {
    try {
      const nonce = sealed.subarray(0, RANDOM_NONCE_BYTES);
      return xchacha20poly1305(this.#key, nonce).decrypt(sealed.subarray(RANDOM_NONCE_BYTES));
    } catch {
      return undefined;
    }
  }
}

export interface PairKeys {
  readonly sending: Uint8Array;
  readonly receiving: Uint8Array;
  /** The peer's count when it signed the handshake. Anything up to it is a replay. */
  readonly count: number;
}

/** Hides from everyone else what two peers say, and drops what is replayed. */
export class PairCipher {
  readonly #keys: PairKeys;
  #received: number;

  constructor(keys: PairKeys) {
    this.#keys = keys;
    this.#received = keys.count;
  }

  /** `count` is the nonce, so it must grow with every call under these keys. */
  seal(plain: Uint8Array, count: number): Uint8Array {
    const nonce = new Uint8Array(COUNTED_NONCE_BYTES);
    new DataView(nonce.buffer).setBigUint64(4, BigInt(count));
    return concatBytes(nonce, chacha20poly1305(this.#keys.sending, nonce).encrypt(plain));
  }

  open(sealed: Uint8Array): Uint8Array | undefined {
    if (sealed.length < COUNTED_NONCE_BYTES) return undefined;
    const count = Number(new DataView(sealed.buffer, sealed.byteOffset).getBigUint64(4));
    if (count <= this.#received) return undefined;
    try {
      const nonce = sealed.subarray(0, COUNTED_NONCE_BYTES);
      const plain = chacha20poly1305(this.#keys.receiving, nonce).decrypt(
        sealed.subarray(COUNTED_NONCE_BYTES),
      );
      this.#received = count;
      return plain;
    } catch {
      return undefined;
    }
  }
}
