import { concatBytes } from '@noble/hashes/utils.js';

/** With its envelopes, a chunk stays under the 64 KiB that every data channel takes. */
export const CHUNK_BYTES = 60_000;
export const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;
const MAX_CHUNKS = Math.ceil(MAX_MESSAGE_BYTES / CHUNK_BYTES);
const HEADER_BYTES = 3;

/** Each chunk starts with the message's serial (mod 256), its own index and the count. */
export function splitMessage(message: Uint8Array, serial: number): Uint8Array[] {
  const count = Math.ceil(message.length / CHUNK_BYTES);
  return Array.from({ length: count }, (_, index) =>
    concatBytes(
      Uint8Array.of(serial, index, count),
      message.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
    ),
  );
}

/** Joins one sender's chunks. It holds one message at most, and drops it if a chunk is missing. */
export class Assembler {
  #serial = 0;
  #parts: Uint8Array[] = [];

  add(chunk: Uint8Array): Uint8Array | undefined {
    const [serial, index, count] = chunk;
    if (index === 0) {
      this.#serial = serial;
      this.#parts = [];
    }
    const isNext = serial === this.#serial && index === this.#parts.length && index < count;
    if (!isNext || count > MAX_CHUNKS || chunk.length > HEADER_BYTES + CHUNK_BYTES) {
      this.#parts = [];
      return undefined;
    }
    this.#parts.push(chunk.subarray(HEADER_BYTES));
    return this.#parts.length === count ? concatBytes(...this.#parts.splice(0)) : undefined;
  }
}
