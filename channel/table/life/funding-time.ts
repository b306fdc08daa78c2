// How long the seats have to pay in.
import { isLive } from '../../model/limits.ts';
import type { Windows } from '../../model/proposal.ts';
import type { Terms } from '../../model/terms.ts';

const LIVE_SECONDS = 600;
/** By mail, every seat comes once to sign and once more to pay. The third window is to spare. */
const WINDOWS_BY_MAIL = 3;
const LEAST_SECONDS = 20;
/** What a guest allows for the host's chain time being ahead of its own. */
const SLACK_SECONDS = 3000;

/** Seconds from the start to the funding deadline: what a host offers, and the most that a guest takes. */
export function fundingSeconds(windows: Windows): { offered: number; most: number } {
  const offered = isLive(windows) ? LIVE_SECONDS : WINDOWS_BY_MAIL * windows.moveWindow;
  return { offered, most: offered + SLACK_SECONDS };
}

/** `now` is chain time. */
export function deadlineFault(terms: Terms, now: number): string | undefined {
  if (terms.stake === 0n) return undefined;
  if (terms.fundingDeadline < now + LEAST_SECONDS)
    return 'The funding deadline has passed, or leaves no time to pay.';
  if (terms.fundingDeadline > now + fundingSeconds(terms).most)
    return 'The funding deadline is so late that it would lock your stake.';
  return undefined;
}
