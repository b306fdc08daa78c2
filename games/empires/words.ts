import { MAPS } from './maps.ts';
import type { Episode } from './report.ts';

const LIST = new Intl.ListFormat('en-GB');

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function listOf(items: readonly string[]): string {
  return LIST.format(items);
}

/** Only what is certain reads as 0% or 100%. */
export function percentOf(chance: number): string {
  return `${chance === 0 ? 0 : Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
}

/** `names` is by seat. */
export function tellEpisode(
  { seat, march, result, troops, before, after }: Episode,
  names: readonly string[],
): string {
  const [from, to] = [march.from, march.to].map((at) => MAPS[before.map].names[at]);
  const { owner, troops: defenders } = before.territories[march.to];
  const sides = `${troops} against ${defenders}, ${after.territories[march.to].troops} left`;
  switch (result) {
    case 'skipped':
      return before.territories[march.from].owner === seat
        ? `${names[seat]} can move nobody from ${from} to ${to}.`
        : `${names[seat]} has lost ${from}, and can’t march on ${to}.`;
    case 'transfer':
      return `${names[seat]} moves ${troops} from ${from} to ${to}.`;
    case 'conquest':
      return `${names[seat]} takes ${to} from ${names[owner] ?? 'the neutrals'}: ${sides}.`;
    case 'repelled':
      return `${to} holds against ${names[seat]}: ${sides}.`;
  }
}
