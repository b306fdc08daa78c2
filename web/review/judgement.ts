import type { Appraisal, Guide, Seat } from '../../src/index.ts';

/** A bot's appraisal of one seat's move. */
export interface Appraised extends Appraisal {
  readonly seat: Seat;
}

export type Fault = 'mistake' | 'blunder';

export interface Judgement extends Appraised {
  /** Who stands better after the move: from 1 for seat 0, to -1 for seat 1. */
  readonly balance: number;
  readonly fault?: Fault;
}

/** How much of its prospects, which run from 1 to -1, a move must give away. */
const LOSSES: readonly (readonly [Fault, number])[] = [
  ['blunder', 0.6],
  ['mistake', 0.3],
];

/** Without the guide's word, the game's own largest lead gives the scale. */
function clearLeadOf(guide: Guide, all: readonly (Appraised | undefined)[]): number {
  const leads = all.map((appraised) => Math.abs(appraised?.leadAsPlayed ?? 0)).filter(Number.isFinite);
  return guide.leads?.clear ?? (leads.reduce((most, lead) => Math.max(most, lead), 0) / 2 || 1);
}

/** By step: the mover's lead, given the moves that followed. It shows what a sacrifice was for. */
function hindsightOf(all: readonly (Appraised | undefined)[]): (number | undefined)[] {
  const leads: (number | undefined)[] = [];
  let next: { seat: Seat; lead: number } | undefined;
  for (const [index, appraised] of [...all.entries()].reverse()) {
    if (appraised) {
      const { seat, lead, leadAsPlayed } = appraised;
      const known = next ? (next.seat === seat ? next.lead : -next.lead) : leadAsPlayed;
      leads[index] = known;
      next = { seat, lead: lead === leadAsPlayed ? known : Math.max(lead, known) };
    } else next = undefined;
  }
  return leads;
}

/** Points count for less the more one side is ahead, so a lost game is not one long list of mistakes. */
export function judge(guide: Guide, all: readonly (Appraised | undefined)[]): (Judgement | undefined)[] {
  const clear = clearLeadOf(guide, all);
  const prospects = (lead: number): number => Math.tanh(lead / clear);
  function faultOf({ lead, leadAsPlayed, isExact }: Appraisal): Fault | undefined {
    if (isExact && Math.sign(lead) !== Math.sign(leadAsPlayed)) return 'blunder';
    return LOSSES.find(([, least]) => prospects(lead) - prospects(leadAsPlayed) >= least)?.[0];
  }
  const hindsight = hindsightOf(all);
  return all.map((seen, index) => {
    if (!seen) return undefined;
    // Hindsight may excuse a move. It never blames one, since the fault may lie with a later move.
    const leadAsPlayed = faultOf(seen)
      ? Math.max(seen.leadAsPlayed, hindsight[index] ?? -Infinity)
      : seen.leadAsPlayed;
    const appraised = { ...seen, leadAsPlayed };
    // Flatter than the prospects, so that the graph still moves in a game that is won.
    const balance = prospects((seen.seat === 0 ? leadAsPlayed : -leadAsPlayed) / 2);
    return { ...appraised, balance, fault: faultOf(appraised) };
  });
}

/** Who is ahead after the move, and by how much. */
export function leadText(guide: Guide, names: readonly string[], appraised: Appraised): string {
  const { seat, leadAsPlayed: lead, isExact } = appraised;
  const name = names[lead > 0 ? seat : 1 - seat];
  const size = Math.round(Math.abs(lead));
  if (!Number.isFinite(size)) return `${name} has a forced win`;
  if (size === 0) return isExact ? 'A draw with best play' : 'About even';
  const amount = guide.leads?.name(size) ?? size;
  return isExact ? `${name} wins by ${amount} with best play` : `${name} leads by about ${amount}`;
}

/** Such as "2 mistakes, 1 blunder". */
export function faultsText(judgements: readonly (Judgement | undefined)[], seat: Seat): string {
  const counts = LOSSES.toReversed().flatMap(([fault]) => {
    const count = judgements.filter((judged) => judged?.seat === seat && judged.fault === fault).length;
    return count === 0 ? [] : `${count} ${fault}${count === 1 ? '' : 's'}`;
  });
  return counts.join(', ') || 'no mistakes';
}
