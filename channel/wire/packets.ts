import type * as v from 'valibot';
import { type CborLimits, decodeCbor } from './cbor.ts';

/** Returns `undefined` for bytes that don't fit, since a peer's nonsense needs no answer. */
export function readMessage<T>(
  bytes: Uint8Array,
  schema: v.GenericSchema<unknown, T>,
  limits?: CborLimits,
): T | undefined {
  try {
    return decodeCbor(bytes, schema, limits);
  } catch {
    return undefined;
  }
}

export function prefixed(first: number, rest: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(1 + rest.length);
  bytes[0] = first;
  bytes.set(rest, 1);
  return bytes;
}
