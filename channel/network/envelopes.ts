import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import * as v from 'valibot';
import { bytesToHex, type Hex, hexToBytes } from 'viem';
import { MAX_SEATS } from '../../src/subset/seats.ts';
import { derive } from '../model/derive.ts';
import * as field from '../model/fields.ts';
import { encodeCbor } from '../wire/cbor.ts';
import { readMessage } from '../wire/packets.ts';
import { SharedCipher } from './ciphers.ts';
import { MAIL_LIMITS } from './mail-protocol.ts';

/** As an envelope's reader: anyone who holds the link. */
export const LINK_HOLDERS: Hex = '0x';

export interface Envelope {
  readonly to: Hex;
  readonly content: Uint8Array;
}

const VERSION = 1;
const LIMITS = { bytes: MAIL_LIMITS.bodyBytes.table, depth: 3, items: 32 };
const bodySchema = v.strictTuple([
  v.literal(VERSION),
  v.pipe(
    v.array(v.strictTuple([field.bytesOf(0, 32), field.bytesOf(0, LIMITS.bytes)])),
    v.maxLength(MAX_SEATS),
  ),
]);

/** Turns envelopes into a slot's body and back. Only its sender and its reader can open one. */
export class Sealer {
  readonly #linkSecret: Uint8Array;
  readonly #own: Hex;
  readonly #secretKey: Uint8Array;
  /** By the other's key. */
  readonly #agreed = new Map<Hex, Uint8Array>();

  constructor(linkSecret: Uint8Array, own: Hex, secretKey: Uint8Array) {
    this.#linkSecret = linkSecret;
    this.#own = own;
    this.#secretKey = secretKey;
  }

  seal(envelopes: readonly Envelope[]): Uint8Array {
    const sealed = envelopes.map(({ to, content }) => [
      hexToBytes(to),
      this.#cipher(this.#own, to).seal(content),
    ]);
    return encodeCbor([VERSION, sealed]);
  }

  /** Those of the envelopes that this client can open. */
  open(body: Uint8Array, sender: Hex): Envelope[] {
    const [, sealed = []] = readMessage(body, bodySchema, LIMITS) ?? [];
    return sealed.flatMap(([reader, bytes]) => {
      const to = bytesToHex(reader);
      const mayOpen = sender === this.#own || to === this.#own || to === LINK_HOLDERS;
      const content = mayOpen && this.#cipher(sender, to).open(bytes);
      return content ? { to, content } : [];
    });
  }

  #cipher(sender: Hex, to: Hex): SharedCipher {
    const agreed = to === LINK_HOLDERS ? new Uint8Array() : this.#agree(sender === this.#own ? to : sender);
    return new SharedCipher(derive('mail', this.#linkSecret, agreed, hexToBytes(sender), hexToBytes(to)));
  }

  /** Two seats that never meet share only their signing keys, which map to X25519. */
  #agree(other: Hex): Uint8Array {
    const { toMontgomery, toMontgomerySecret } = ed25519.utils;
    const agreed =
      this.#agreed.get(other) ??
      x25519.getSharedSecret(toMontgomerySecret(this.#secretKey), toMontgomery(hexToBytes(other)));
    this.#agreed.set(other, agreed);
    return agreed;
  }
}
