// Amounts, times and lists, as a player reads them.
import type { TimeControl } from '../model/terms.ts';

const WEI_PER_ETHER = 1e18;
const LIST = new Intl.ListFormat('en-GB');
const SPANS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

export function ether(wei: bigint): string {
  const amount = Number(wei) / WEI_PER_ETHER;
  const digits = amount < 1 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 4 };
  return `${amount.toLocaleString('en', digits)} ETH`;
}

/** Such as "5 minutes", rounded down to the largest unit. */
export function duration(seconds: number): string {
  const [unit, length] = SPANS.find(([, length]) => seconds >= length) ?? SPANS[3];
  return Math.floor(seconds / length).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' });
}

/** Such as "4:07", or "23h 59m" from an hour up. */
export function clockFace(seconds: number): string {
  const whole = Math.max(0, Math.ceil(seconds));
  const minutes = Math.floor(whole / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
  return `${minutes}:${String(whole % 60).padStart(2, '0')}`;
}

export function listOf(names: readonly string[]): string {
  return LIST.format(names);
}

/** Such as "3+2": minutes for the game, and seconds added for each move. */
export function timeControlText({ base, increment }: TimeControl): string {
  return `${(base / 60).toLocaleString('en', { maximumFractionDigits: 2 })}+${increment}`;
}
