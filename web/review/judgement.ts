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

/** Points count for less the more one side is ahead, so a lost game is not one long list of mistakes. */
export function judge(guide: Guide, all: readonly (Appraised | undefined)[]): (Judgement | undefined)[] {
  const clear = clearLeadOf(guide, all);
  const prospects = (lead: number): number => Math.tanh(lead / clear);
  return all.map((appraised) => {
    if (!appraised) return undefined;
    const { seat, lead, leadAsPlayed, isExact } = appraised;
    const changesResult = isExact && Math.sign(lead) !== Math.sign(leadAsPlayed);
    const loss = prospects(lead) - prospects(leadAsPlayed);
    return {
      ...appraised,
      // Flatter than the prospects, so that the graph still moves in a game that is won.
      balance: prospects((seat === 0 ? leadAsPlayed : -leadAsPlayed) / 2),
      fault: changesResult ? 'blunder' : LOSSES.find(([, least]) => loss >= least)?.[0],
    };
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
