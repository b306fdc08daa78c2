// Whether a seat that has left a game can still be paid by it.
import { abandonDelay } from '../model/limits.ts';
import type { Channel } from './channel.ts';
import { isOut } from './facts.ts';
import { keepsShare } from './outcome.ts';

export function hasConceded(channel: Channel): boolean {
  const { saved, seat } = channel;
  // Of two seats that resign at once, one is given the pot.
  if (saved.result?.result.shares[seat]) return false;
  return (saved.resigning || isOut(channel)) && !keepsShare(channel);
}

/** A resignation is an input, so the game may end by its rules before the seat is next awaited. */
export function isWrittenOff(channel: Channel): boolean {
  const { match, saved, chain } = channel;
  if (!hasConceded(channel)) return false;
  if (isOut(channel) || saved.result) return true;
  return (chain?.now ?? 0) >= (saved.resignedAt ?? Infinity) + abandonDelay(match.terms);
}
