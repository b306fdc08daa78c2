import { x25519 } from '@noble/curves/ed25519.js';
import { concatBytes, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { derive } from '../model/derive.ts';
import * as field from '../model/fields.ts';
import { type Ed25519, isSoundKey, type Signer } from '../model/signing/ed25519.ts';
import type { PairKeys } from './ciphers.ts';

const CHALLENGE_BYTES = 16;

const helloSchema = v.object({
  type: v.literal('hello'),
  key: field.bytesOf(32),
  /** An X25519 key that lasts as long as this visit to the room. */
  ephemeral: field.bytesOf(32),
  challenge: field.bytesOf(CHALLENGE_BYTES),
  webrtc: v.boolean(),
});
const proofSchema = v.object({
  type: v.literal('proof'),
  count: field.wholeNumber(0, Number.MAX_SAFE_INTEGER),
  signature: field.bytesOf(64),
});

/** Anyone with the link can send `closed`, so it only ever informs. */
export const greetingSchema = v.variant('type', [
  helloSchema,
  proofSchema,
  v.object({ type: v.literal('closed'), reason: v.picklist(['full', 'finished']) }),
]);

export type Greeting = v.InferOutput<typeof greetingSchema>;
export type Hello = v.InferOutput<typeof helloSchema>;
type Proof = v.InferOutput<typeof proofSchema>;
export type ClosedReason = Extract<Greeting, { type: 'closed' }>['reason'];

/** One side of a handshake: what it said, and from which socket. */
export interface Side {
  readonly hello: Hello;
  readonly socket: number;
}

/**
 * Both sides send a hello, then sign both hellos. The fresh challenges stop a replay. The socket ids stop
 * someone with the link from passing the handshake along, and then sitting between two seats.
 */
export class Handshaker {
  readonly #ed25519: Ed25519;
  readonly #signer: Signer;
  readonly #secret: Uint8Array;
  readonly #ephemeral = x25519.keygen();

  constructor(ed25519: Ed25519, signer: Signer, secret: Uint8Array) {
    this.#ed25519 = ed25519;
    this.#signer = signer;
    this.#secret = secret;
  }

  hello(webrtc: boolean): Hello {
    const challenge = randomBytes(CHALLENGE_BYTES);
    return {
      type: 'hello',
      key: this.#signer.publicKey,
      ephemeral: this.#ephemeral.publicKey,
      challenge,
      webrtc,
    };
  }

  /** `count`: how many packets this side has sealed so far. */
  async prove(mine: Side, theirs: Side, count: number): Promise<Proof> {
    return { type: 'proof', count, signature: await this.#signer.sign(this.#digest(mine, theirs, count)) };
  }

  /** The pair's keys, if the proof is good. */
  async check(mine: Side, theirs: Side, { count, signature }: Proof): Promise<PairKeys | undefined> {
    const { key, ephemeral } = theirs.hello;
    if (!isSoundKey(key)) return undefined;
    const verify = await this.#ed25519.verifier(key);
    if (!(await verify(this.#digest(theirs, mine, count), signature))) return undefined;
    const shared = this.#agree(ephemeral);
    if (!shared) return undefined;
    const keyFrom = (from: Hello, to: Hello): Uint8Array =>
      derive('pair key', this.#secret, shared, from.key, from.ephemeral, to.key, to.ephemeral);
    return {
      sending: keyFrom(mine.hello, theirs.hello),
      receiving: keyFrom(theirs.hello, mine.hello),
      count,
    };
  }

  #agree(ephemeral: Uint8Array): Uint8Array | undefined {
    try {
      return x25519.getSharedSecret(this.#ephemeral.secretKey, ephemeral);
    } catch {
      // The point is of small order.
      return undefined;
    }
  }

  #digest(signer: Side, checker: Side, count: number): Uint8Array {
    const said = ({ hello, socket }: Side): Uint8Array =>
      concatBytes(hello.key, hello.ephemeral, hello.challenge, utf8ToBytes(`${hello.webrtc} ${socket}`));
    return derive('handshake', this.#secret, said(signer), said(checker), utf8ToBytes(String(count)));
  }
}
