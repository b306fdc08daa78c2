import * as v from 'valibot';
import { ClientError } from '../model/client-error.ts';
import { decodeCbor, encodeCbor } from '../wire/cbor.ts';

const STORED_VERSION = 1;
const LIMITS = { bytes: 256 * 1024 * 1024, depth: 12, items: 16 * 1024 * 1024 };
const storedSchema = v.tuple([v.number(), v.unknown()]);

/** A copy of its own, since IndexedDB would store the whole buffer behind a view. */
export function pack(value: unknown): Uint8Array {
  return new Uint8Array(encodeCbor([STORED_VERSION, value]));
}

/** Reads what `pack` wrote. The store is this client's own, so the value's form is not checked again. */
export function unpack<T>(bytes: Uint8Array): T {
  const [version, value] = decodeCbor(bytes, storedSchema, LIMITS);
  if (version !== STORED_VERSION) throw newerFormat();
  return value as T;
}

export function newerFormat(): ClientError {
  return new ClientError('storage', 'These games were stored by a newer version of Countersign. Update it.');
}

export function missingGame(): ClientError {
  return new ClientError('missing', 'That game is not stored here. Open it where it was played.');
}

export function heldElsewhere(): ClientError {
  return new ClientError(
    'elsewhere',
    'This game is open in another tab or program. Play there, or take it over.',
  );
}

function storageError(cause: unknown): ClientError {
  if (cause instanceof ClientError) return cause;
  const { name, code, message } = (cause ?? {}) as { name?: string; code?: unknown; message?: string };
  const isFull = name === 'QuotaExceededError' || code === 'ENOSPC' || code === 'EDQUOT';
  const problem = isFull
    ? 'Storage is full, so nothing more is signed. Free some space, then open the game again.'
    : `Storage is refused or damaged (${message || name}), so nothing is signed. Allow storage, then try again.`;
  return new ClientError('storage', problem, { cause });
}

/** Runs a store's operation, and explains its failure. */
export async function storing<T>(operation: () => T | Promise<T>): Promise<T> {
  try {
    return await operation();
  } catch (cause) {
    throw storageError(cause);
  }
}
