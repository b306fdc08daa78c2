import { Decoder, Encoder } from 'cbor-x/index-no-eval';
import * as v from 'valibot';

export interface CborLimits {
  readonly bytes: number;
  readonly depth: number;
  readonly items: number;
}

const MESSAGE_LIMITS: CborLimits = { bytes: 128 * 1024, depth: 8, items: 4096 };

export class CborError extends Error {
  readonly reason: 'too-large' | 'malformed';

  constructor(reason: CborError['reason'], problem: string) {
    super(problem);
    this.reason = reason;
  }
}

const encoder = new Encoder({ useRecords: false, tagUint8Array: false, variableMapSize: true });
const decoder = new Decoder({ useRecords: false, mapsAsObjects: true, copyBuffers: true });

export const MAJOR = { bytes: 2, text: 3, array: 4, map: 5, tag: 6 };
const BIGNUM_TAG = 2;
const BIGNUM_BYTES = 32;

/** The start of an item. With no `size`, its length is indefinite. */
export interface Head {
  readonly major: number;
  readonly size?: number;
  readonly end: number;
}

export function readHead(bytes: Uint8Array, start: number): Head {
  const info = bytes[start] & 31;
  const end = start + 1 + (info > 23 && info < 28 ? 1 << (info - 24) : 0);
  if (end > bytes.length) throw new CborError('malformed', 'it is cut short');
  let size = info > 23 ? 0 : info;
  for (let at = start + 1; at < end; at++) size = size * 256 + bytes[at];
  return { major: bytes[start] >> 5, size: info > 27 ? undefined : size, end };
}

/** Walks the item heads, since cbor-x has no bound of its own and runs its extensions for tags. */
function requirePlain(bytes: Uint8Array, limits: CborLimits): void {
  const unread = [1];
  let at = 0;
  let items = 1;
  let inBignum = false;
  while (unread.length > 0) {
    if (unread[unread.length - 1]-- === 0) {
      unread.pop();
      continue;
    }
    const { major, size, end } = readHead(bytes, at);
    if (size === undefined) throw new CborError('malformed', 'it has an item of indefinite length');
    at = end;
    if (inBignum && (major !== MAJOR.bytes || size > BIGNUM_BYTES))
      throw new CborError('malformed', 'it has a broken number');
    if (major === MAJOR.bytes || major === MAJOR.text) at += size;
    if (!(at <= bytes.length)) throw new CborError('malformed', 'it is cut short');
    inBignum = major === MAJOR.tag;
    if (inBignum && size !== BIGNUM_TAG) throw new CborError('malformed', `it uses the CBOR tag ${size}`);
    if (inBignum) unread[unread.length - 1]++;
    if (major === MAJOR.array || major === MAJOR.map) {
      const inner = major === MAJOR.map ? 2 * size : size;
      items += inner;
      if (items > limits.items) throw new CborError('too-large', `it has more than ${limits.items} items`);
      if (unread.push(inner) > limits.depth + 1)
        throw new CborError('too-large', `it nests deeper than ${limits.depth}`);
    }
  }
  if (at < bytes.length) throw new CborError('malformed', 'it has bytes after its end');
}

/** The result may be a view of a larger buffer. */
export function encodeCbor(value: unknown): Uint8Array {
  return encoder.encode(value);
}

/** Throws a `CborError` unless the bytes are plain CBOR, within the limits, of the schema's form. */
export function decodeCbor<Schema extends v.GenericSchema>(
  bytes: Uint8Array,
  schema: Schema,
  limits: CborLimits = MESSAGE_LIMITS,
): v.InferOutput<Schema> {
  if (bytes.length > limits.bytes)
    throw new CborError('too-large', `it is larger than ${limits.bytes} bytes`);
  requirePlain(bytes, limits);
  let value: unknown;
  try {
    // A plain view, so that byte strings come out as Uint8Array even from a Node Buffer.
    value = decoder.decode(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
  } catch (error) {
    throw new CborError('malformed', `it is not valid CBOR (${(error as Error).message})`);
  }
  const parsed = v.safeParse(schema, value, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  const field = v
    .getDotPath(issue)
    ?.replace(/[^\w.]/g, '?')
    .slice(0, 80);
  throw new CborError('malformed', `${field ? `its field ${field}` : 'it'} is not what the format allows`);
}
