// What is in a table's envelopes.
import * as v from 'valibot';
import type { Hex } from 'viem';
import * as field from '../../model/fields.ts';
import type { Envelope } from '../../network/envelopes.ts';
import { MAIL_LIMITS } from '../../network/mail-protocol.ts';
import { encodeCbor } from '../../wire/cbor.ts';
import { readMessage } from '../../wire/packets.ts';

const LIMITS = { bytes: MAIL_LIMITS.bodyBytes.table, depth: 5, items: 2048 };
const messages = v.array(field.bytesOf(1, LIMITS.bytes));

const contentSchema = v.object({
  lobby: v.optional(messages, []),
  /** From each seat that the sender holds, to each that the reader holds. */
  letters: v.optional(
    v.pipe(v.array(v.object({ from: field.seat, to: field.seat, messages })), v.maxLength(4)),
    [],
  ),
  /** In the envelope to the sender itself: how far its seats had got. */
  signings: v.optional(field.counter, 0),
});

export type Content = v.InferOutput<typeof contentSchema>;
export type Letter = Content['letters'][number];

export function envelopeOf(to: Hex, content: Partial<Content>): Envelope {
  return { to, content: encodeCbor(content) };
}

export function contentOf(envelope?: Envelope): Content {
  return (envelope && readMessage(envelope.content, contentSchema, LIMITS)) ?? v.parse(contentSchema, {});
}
