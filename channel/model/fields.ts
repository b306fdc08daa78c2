import * as v from 'valibot';
import type { Hex } from 'viem';
import { PROOF_BYTES } from '../../src/proving/prover.ts';
import { everyone, MAX_SEATS } from '../../src/subset/seats.ts';
import { MAX_PACKED_BYTES } from './limits.ts';

export function wholeNumber(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.safeInteger(), v.minValue(min), v.maxValue(max));
}

export function bytesOf(min: number, max: number = min): v.GenericSchema<Uint8Array> {
  return v.custom<Uint8Array>(
    (value) => value instanceof Uint8Array && value.length >= min && value.length <= max,
  );
}

export function bySeat<T>(item: v.GenericSchema<T>): v.GenericSchema<readonly (T | undefined)[]> {
  return v.pipe(v.array(v.optional(item)), v.maxLength(MAX_SEATS));
}

export const NOTE_LIMITS = { topic: 32, body: 64 * 1024, bytesPerSeat: 1024 * 1024 };

export const seat = wholeNumber(0, MAX_SEATS - 1);
export const seatSet = wholeNumber(0, everyone(MAX_SEATS));
export const counter = wholeNumber(0, 2 ** 32 - 1);
/** CBOR has several forms of one number, and the short ones decode as a `number`. */
export const wei: v.GenericSchema<unknown, bigint> = v.union([
  v.bigint(),
  v.pipe(
    wholeNumber(0, Number.MAX_SAFE_INTEGER),
    v.transform((value) => BigInt(value)),
  ),
]);
export const signature = bytesOf(64);
export const accountSignature = bytesOf(65);
export const packed = bytesOf(1, MAX_PACKED_BYTES);
export const proof = v.optional(bytesOf(PROOF_BYTES));
export const hash = v.custom<Hex>((value) => typeof value === 'string' && /^0x[0-9a-f]{64}$/.test(value));
export const shares = v.pipe(v.array(counter), v.maxLength(MAX_SEATS));
export const result = v.strictObject({ epoch: counter, shares, stateHash: v.optional(bytesOf(32)) });
export const leave = { seat, turn: counter, signature: accountSignature };
export const putOut = { epoch: counter, turn: counter, seats: seatSet, signatures: bySeat(signature) };
export const note = {
  seat,
  serial: counter,
  topic: v.pipe(v.string(), v.maxLength(NOTE_LIMITS.topic)),
  body: bytesOf(0, NOTE_LIMITS.body),
  signature,
};
