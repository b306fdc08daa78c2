// A standing in a few words, for the list of games and for pages other than its table.

import { has, NOBODY, seatList, without } from '../../src/index.ts';
import type { OfferKind } from '../model/ending.ts';
import type { Standing } from '../model/standing.ts';
import { outcomeHeadline } from './outcome-words.ts';
import { needsOnlyAVisit } from './play-words.ts';
import { mustStay, setOf } from './told.ts';
import { clockFace, ether } from './units.ts';

export interface Badge {
  readonly text: string;
  readonly tone?: 'urgent' | 'good';
}

const PLAIN: Partial<Record<Standing['stage'], string>> = {
  seating: 'Waiting for players',
  starting: 'Starting',
  opening: 'Starting',
  funding: 'Waiting for stakes',
  settling: 'Not settled yet',
  out: 'You are out',
  over: 'Finished',
  leaving: 'Leaving',
  cancelled: 'Table closed',
  moved: 'On another device',
  wiped: 'Chain was reset',
};

const isDisputed = ({ stage }: Standing): boolean =>
  stage === 'claiming' || stage === 'refuting' || stage === 'forced';

/** A game with money in it that this client can't look after. */
const isUnguarded = ({ trouble, risk }: Standing): boolean => trouble !== undefined && risk === 'stake';

/** An offer that waits for the answer of someone here. */
function offerTo({ offer, mine, out }: Standing): OfferKind | undefined {
  return offer && mine.some((seat) => !has(offer.seats, seat) && !has(out, seat)) ? offer.kind : undefined;
}

/** Whether another client has asked for a rematch, and its table is not open here yet. */
function isRematchOffered({ rematch, mine, bots, nextTable }: Standing): boolean {
  return !nextTable && without(rematch, setOf([...mine, ...bots])) !== NOBODY;
}

/** Whether the game waits for a person here: for a move, or for the answer to an offer. */
export function waitsForPlayer(standing: Standing): boolean {
  return standing.toChoose !== NOBODY || offerTo(standing) !== undefined || isRematchOffered(standing);
}

/** When the time of whoever must choose here runs out. */
function moveDue({ toChoose, clocks, times }: Standing): number | undefined {
  const [seat] = seatList(toChoose);
  const time = times?.[seat];
  return time?.since === undefined ? clocks[seat] : time.since + time.left;
}

export function badgeOf(standing: Standing, now: number): Badge {
  const { stage, outcome, money, toChoose, deadline, isClaimant, trouble, risk, resigned, mine } = standing;
  const due = deadline && deadline.brings !== 'claim' ? deadline.at : moveDue(standing);
  const left = due === undefined ? '' : ` · ${clockFace((due - now) / 1000)}`;
  const offered = offerTo(standing);
  if (money?.owed) return { text: `${ether(money.owed)} to collect`, tone: 'urgent' };
  if (outcome) {
    const { text, hasWon } = outcomeHeadline(standing, outcome);
    if (isRematchOffered(standing)) return { text: `${text} · Rematch offered`, tone: 'urgent' };
    return { text, tone: hasWon ? 'good' : undefined };
  }
  if (isUnguarded(standing)) return { text: `Not guarded${left}`, tone: 'urgent' };
  if (offered) return { text: `${offered === 'draw' ? 'Draw' : 'Abort'} offered${left}`, tone: 'urgent' };
  if (toChoose !== NOBODY) return { text: `Your move${left}`, tone: 'urgent' };
  if (isDisputed(standing))
    return { text: `${isClaimant ? 'You asked for the win' : 'Answer or lose'}${left}`, tone: 'urgent' };
  if (stage === 'starting' && trouble)
    return { text: money?.place === 'unpaid' ? 'Not paid' : 'Can’t start', tone: 'urgent' };
  if (stage === 'out' && risk === 'bots') return { text: 'Your bots play on' };
  if (mine.length === 1 && has(resigned, mine[0])) return { text: 'You resigned' };
  if (standing.delivery === 'unsent' && risk) return { text: `Not sent yet${left}`, tone: 'urgent' };
  if (stage === 'playing' && (standing.isCatchingUp || (standing.awaited & setOf(mine)) !== NOBODY))
    return { text: 'Just open the game' };
  const isTheirMove =
    !needsOnlyAVisit(standing) || (standing.awaitedFor === 'signature' && standing.step === 'play');
  return {
    text: (PLAIN[stage] ?? (isTheirMove || !standing.returnWithin ? 'Their move' : 'Their visit')) + left,
    tone: stage === 'settling' && risk ? 'urgent' : undefined,
  };
}

/** What a player must hear about this game wherever they are in the app. */
export function alarmOf(standing: Standing): string | undefined {
  const { isClaimant, trouble, stage, risk, actions } = standing;
  if (isUnguarded(standing)) return `One of your staked games can’t be guarded. ${trouble}`;
  if (isDisputed(standing) && risk) {
    return isClaimant || stage === 'claiming'
      ? `Your claim is running, and needs ${mustStay(standing) ? 'this page to stay open' : 'you to look in'}.`
      : 'An opponent has asked for the win, since you were away. Open that game, and move in time.';
  }
  return mustStay(standing) && actions.includes('abort')
    ? 'One of your games has started, and its clock is running.'
    : undefined;
}
