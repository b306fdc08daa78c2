import type { Terms } from './terms.ts';

const DAY = 86_400;

/** Bounds on both windows of a game with a chain, in seconds. */
export const MIN_WINDOW = 30;
export const MAX_WINDOW = 30 * DAY;
export const MAX_STAKE = 2n ** 128n - 1n;
export const MAX_NAME_LENGTH = 64;
/** Of an encoded position or input, in any message or file. */
export const MAX_PACKED_BYTES = 32 * 1024;

/** Seconds from the end of a move window until `abandon` opens. */
export function abandonDelay({ refuteWindow, moveWindow }: Terms): number {
  return 7 * DAY + 10 * (refuteWindow + moveWindow);
}

/** Anvil's. Such a chain never reorganises, and mines nothing while it is idle. */
export const DEVNET_ID = 31337;

const LONGEST_LIVE_SECONDS = 3600;

/** Whether players are expected to stay at the table. With longer windows they come and go. */
export function isLive({ moveWindow }: Pick<Terms, 'moveWindow'>): boolean {
  return moveWindow <= LONGEST_LIVE_SECONDS;
}
