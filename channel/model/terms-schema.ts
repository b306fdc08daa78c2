import * as v from 'valibot';
import type { Hex } from 'viem';
import { wei, wholeNumber } from './fields.ts';
import { MAX_NAME_LENGTH, MAX_STAKE, MAX_WINDOW, MIN_WINDOW } from './limits.ts';
import type { Terms } from './terms.ts';
import { timeControlSchema } from './time-control.ts';

const MAX_OPTIONS = 32;
const MAX_CIRCUITS = 32;

export function hexOfLength(bytes: number): v.GenericSchema<unknown, Hex> {
  const pattern = new RegExp(`^0x[0-9a-fA-F]{${2 * bytes}}$`);
  return v.custom<Hex>(
    (value) => typeof value === 'string' && pattern.test(value),
    `Expected ${bytes} bytes in hex.`,
  );
}

function areDistinct(values: Hex[]): boolean {
  return new Set(values.map((value) => value.toLowerCase())).size === values.length;
}

const text = v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH));

const fields: v.GenericSchema<unknown, Terms> = v.strictObject({
  version: v.literal(1, 'These terms are of another version. Both sides need the same release.'),
  game: v.pipe(text, v.nonEmpty()),
  options: v.pipe(
    v.record(text, v.union([text, v.pipe(v.number(), v.finite()), v.boolean()])),
    v.maxEntries(MAX_OPTIONS),
  ),
  chainId: wholeNumber(0, Number.MAX_SAFE_INTEGER),
  adjudicator: hexOfLength(20),
  referee: hexOfLength(20),
  keyHashes: v.pipe(v.array(hexOfLength(32)), v.maxLength(MAX_CIRCUITS)),
  deltas: v.optional(v.pipe(v.array(hexOfLength(128)), v.nonEmpty(), v.maxLength(MAX_CIRCUITS))),
  nonce: hexOfLength(32),
  fundingDeadline: wholeNumber(0, 2 ** 40 - 1),
  refuteWindow: wholeNumber(0, MAX_WINDOW),
  moveWindow: wholeNumber(0, MAX_WINDOW),
  clock: v.optional(timeControlSchema),
  stake: v.pipe(wei, v.minValue(0n), v.maxValue(MAX_STAKE)),
  seats: v.pipe(
    v.array(
      v.strictObject({ name: text, key: hexOfLength(32), account: hexOfLength(20), payout: hexOfLength(20) }),
    ),
    v.minLength(2),
    v.maxLength(4),
  ),
});

/** Terms that the channel id can hold, and that the adjudicator can enforce. */
export const termsSchema: v.GenericSchema<unknown, Terms> = v.pipe(
  fields,
  v.check(
    ({ deltas, keyHashes }) => !deltas || deltas.length === keyHashes.length,
    'The terms need one delta for each verifying key.',
  ),
  v.check(({ seats }) => areDistinct(seats.map(({ key }) => key)), 'Two seats have the same key.'),
  v.check(
    ({ seats }) => areDistinct(seats.map(({ account }) => account)),
    'Two seats have the same account.',
  ),
  v.check(({ chainId, stake }) => chainId !== 0 || stake === 0n, 'A game with no chain can have no stake.'),
  v.check(({ chainId, clock }) => chainId === 0 || !clock, 'A game with a clock can have no chain.'),
  v.check(
    ({ chainId, refuteWindow, moveWindow }) =>
      chainId === 0 || Math.min(refuteWindow, moveWindow) >= MIN_WINDOW,
    `Both windows must last at least ${MIN_WINDOW} seconds.`,
  ),
  v.check(
    ({ stake, seats }) => stake === 0n || seats.every(({ payout }) => BigInt(payout) !== 0n),
    'A payout to the zero address would be lost.',
  ),
);
