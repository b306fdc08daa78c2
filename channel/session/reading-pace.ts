import { NOBODY, seatList } from '../../src/index.ts';
import type { Terms } from '../model/terms.ts';
import type { SeatView } from './view.ts';

const READINGS_PER_WINDOW = 120;
/** So that a player who looks at a slow game's page hears of a claim while looking. */
const LONGEST_SECONDS = 60;

/** While the other seats are connected, they may move on chain at any moment. */
const IN_COMPANY_SECONDS = 2;

/** How long a seat leaves between two readings of the chain. It hurries only while a transaction is due soon. */
export function secondsBetweenReadings({ refuteWindow }: Terms, view: SeatView): number {
  const { phase, claiming, waitingFor, routes, secondsLeft } = view;
  const calm = Math.min(Math.ceil(refuteWindow / READINGS_PER_WINDOW), LONGEST_SECONDS);
  if (view.waitingOn === 'finality') return calm;
  if (phase === 'refuting' || phase === 'forced') {
    const isAwaitedHere = phase === 'forced' && seatList(waitingFor).some((seat) => routes[seat] !== 'gone');
    return Math.min(calm, secondsLeft || calm, isAwaitedHere ? IN_COMPANY_SECONDS : calm);
  }
  const isForAbsent = waitingFor !== NOBODY && seatList(waitingFor).every((seat) => routes[seat] === 'gone');
  const isStarting = phase === 'opening' || phase === 'funding';
  const isIdle =
    phase === 'playing' ||
    phase === 'out' ||
    (phase === 'ending' && waitingFor !== NOBODY) ||
    (isStarting && isForAbsent);
  return isIdle && !claiming && !view.hasUnreadMail ? Math.min(calm, secondsLeft || calm) : 1;
}

/** A tick that comes a little early still counts. */
const TICK_SLACK_MS = 500;

/** Rations one seat's readings. Each method says whether to read now. */
export class ReadingPace {
  #readAt = 0;
  #wasHurried = false;

  takeTurn(terms: Terms, view: SeatView): boolean {
    // By the clock, since a hidden tab may get only one tick a minute.
    const now = Date.now();
    if (Math.abs(now - this.#readAt) < 1000 * secondsBetweenReadings(terms, view) - TICK_SLACK_MS)
      return false;
    this.#readAt = now;
    return true;
  }

  /** Another seat's word that the chain has news is believed once. */
  hurryOnce(): boolean {
    const isFirst = !this.#wasHurried;
    this.#wasHurried = true;
    return isFirst;
  }
}
