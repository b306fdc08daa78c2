import { equalBytes } from '@noble/ciphers/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { base64urlnopad } from '@scure/base';
import * as v from 'valibot';
import { ClientError } from '../model/client-error.ts';
import * as field from '../model/fields.ts';
import { SECRET_BYTES } from '../model/share-link.ts';
import { encodeCbor } from '../wire/cbor.ts';
import { readMessage } from '../wire/packets.ts';
import { signalSchema } from './peer.ts';

const MARK = 'countersign:';
const CHECKSUM_BYTES = 4;
const MAX_TEXT_LENGTH = 65_536;

const pastedSchema = v.object({
  version: v.literal(1),
  secret: field.bytesOf(SECRET_BYTES),
  signal: signalSchema,
});

/** An invitation holds a WebRTC offer, and a reply the answer. */
export type Pasted = v.InferOutput<typeof pastedSchema>;

const checksumOf = (body: Uint8Array): Uint8Array => sha256(body).subarray(0, CHECKSUM_BYTES);

export function isPastedText(text: string): boolean {
  return text.includes(MARK);
}

/** The full stop ends the text, so that words after it do no harm. */
export function formatPasted(pasted: Pasted): string {
  const body = encodeCbor(pasted);
  return `${MARK}${base64urlnopad.encode(concatBytes(body, checksumOf(body)))}.`;
}

function checkedBody(code: string): Uint8Array | undefined {
  try {
    const bytes = base64urlnopad.decode(code);
    const body = bytes.subarray(0, -CHECKSUM_BYTES);
    return equalBytes(checksumOf(body), bytes.subarray(-CHECKSUM_BYTES)) ? body : undefined;
  } catch {
    return undefined;
  }
}

export function parsePasted(text: string, expected: 'offer' | 'answer'): Pasted {
  const name = expected === 'offer' ? 'an invitation' : 'a reply';
  if (text.length > MAX_TEXT_LENGTH || !isPastedText(text)) {
    throw new ClientError('not-a-link', `That is not ${name}. Paste the text that starts with "${MARK}".`);
  }
  const tail = text.slice(text.indexOf(MARK) + MARK.length).replace(/[\s>]/g, '');
  const body = checkedBody(/^[\w-]*/.exec(tail)?.[0] ?? '');
  if (!body)
    throw new ClientError('cut', 'This text is cut short or changed. Ask for it again, and copy all of it.');
  const pasted = readMessage(body, pastedSchema);
  if (!pasted)
    throw new ClientError('version', 'This text is from another version. Both players need the same one.');
  if (pasted.signal.type !== expected) {
    throw new ClientError(
      'usage',
      `That is not ${name}. The guest pastes the invitation, and the host the reply.`,
    );
  }
  return pasted;
}
