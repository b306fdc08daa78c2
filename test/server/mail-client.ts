import { generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import type { ClientOptions } from 'ws';
import {
  decodeMailAnswer,
  encodeMail,
  type MailAnswer,
  type MailRequest,
  type Shelf,
  type Slot,
  slotDigest,
} from '../../channel/network/mail-protocol.ts';
import { enterRoom } from './relay-client.ts';

export function newSender() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const key = new Uint8Array(publicKey.export({ format: 'der', type: 'spki' }).subarray(-32));
  return {
    key,
    slot(room: string, shelf: Shelf, serial = 1, bodyBytes = 100): Slot {
      const unsigned = { shelf, sender: key, serial, body: new Uint8Array(randomBytes(bodyBytes)) };
      return { ...unsigned, signature: new Uint8Array(sign(null, slotDigest(room, unsigned), privateKey)) };
    },
  };
}

/** A bare socket that speaks mail, and passes over news of who comes and goes. */
export async function visit(server: string, room: string, options?: ClientOptions) {
  const client = await enterRoom(server, room, options);
  const ask = (request: MailRequest) => client.send({ kind: 'mail', payload: encodeMail(request) });
  async function answer(): Promise<MailAnswer | undefined> {
    const frame = await client.next();
    return frame.kind === 'mail' ? decodeMailAnswer(frame.payload) : answer();
  }
  return {
    ...client,
    ask,
    answer,
    /** Resolves to the refusal, or to `kept`. */
    async put(slot: Slot) {
      ask({ type: 'put', slot });
      const receipt = await answer();
      if (receipt?.type !== 'receipt') throw new Error(`A put is answered by ${receipt?.type}.`);
      return receipt.refusal ?? 'kept';
    },
    /** Resolves to the slots, or to `failed` if the answer is not whole. */
    async fetch(senders: { key: Uint8Array }[], door = false) {
      ask({ type: 'fetch', door, senders: senders.map(({ key }) => key) });
      const slots: Slot[] = [];
      for (;;) {
        const next = await answer();
        if (next?.type === 'fetched') return next.isWhole ? slots : 'failed';
        if (next?.type !== 'slot') throw new Error(`A fetch is answered by ${next?.type}.`);
        slots.push(next.slot);
      }
    },
  };
}
