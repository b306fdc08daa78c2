import type { Terms } from '../../channel/model/terms.ts';
import type { SeatView } from '../../channel/session/view.ts';
import { has, type Seat } from '../../src/subset/seats.ts';

/** Up to this window a game is live, and a player is expected to stay at the table. */
const LONGEST_LIVE_SECONDS = 3600;
/** Long enough for a reload or a change of network. */
const ABSENCE_SECONDS = 30;
/** Signing a result takes no thought. */
const RESULT_SECONDS = 15;
const KEY_PREFIX = 'countersign-clock-1-';

/**
 * Says when the page offers to claim a game. It is a courtesy between players and binds nobody: only the
 * chain's windows, which start with the claim, decide anything.
 */
export class MoveClock {
  private wait = '';
  private since = Date.now();
  private readonly goneSince = new Map<Seat, number>();
  private chainDeadline?: number;
  private view?: SeatView;

  constructor(
    private readonly tableId: string,
    private readonly terms: Terms,
  ) {}

  observe(view: SeatView): void {
    if (this.terms.chainId === 0) return;
    const now = Date.now();
    const wait = `${view.epoch}/${view.turn}/${view.phase}`;
    if (view.secondsLeft !== this.view?.secondsLeft || wait !== this.wait) {
      this.chainDeadline = view.secondsLeft === undefined ? undefined : now + view.secondsLeft * 1000;
    }
    if (wait !== this.wait) this.since = this.recall(wait, view.phase === 'closed');
    this.wait = wait;
    this.view = view;
    for (const [seat, route] of view.routes.entries()) {
      if (route !== 'gone') this.goneSince.delete(seat);
      else if (!this.goneSince.has(seat)) this.goneSince.set(seat, now);
    }
  }

  /** Of the funding deadline, or of a dispute's window. */
  chainSecondsLeft(now: number): number | undefined {
    return this.chainDeadline === undefined ? undefined : Math.max(0, (this.chainDeadline - now) / 1000);
  }

  /** Undefined unless the seat is awaited in a game with a chain. */
  secondsLeft(seat: Seat, now: number): number | undefined {
    const { view, terms } = this;
    if (!view || !has(view.waitingFor, seat)) return undefined;
    if (view.phase === 'forced') return this.chainSecondsLeft(now);
    if (view.phase !== 'playing' && view.phase !== 'ending') return undefined;
    let deadline = this.since + (view.phase === 'ending' ? RESULT_SECONDS : terms.moveWindow) * 1000;
    const goneSince = this.goneSince.get(seat);
    if (goneSince !== undefined && terms.moveWindow <= LONGEST_LIVE_SECONDS) {
      deadline = Math.min(deadline, goneSince + ABSENCE_SECONDS * 1000);
    }
    return Math.max(0, (deadline - now) / 1000);
  }

  /** When this wait began, which a reload must not change. */
  private recall(wait: string, isLast: boolean): number {
    const key = KEY_PREFIX + this.tableId;
    try {
      const [stored, since] = localStorage.getItem(key)?.split(' ') ?? [];
      if (stored === wait) return Number(since);
      if (isLast) localStorage.removeItem(key);
      else localStorage.setItem(key, `${wait} ${Date.now()}`);
    } catch {
      // With storage full, the clock starts again at a reload, which only delays a claim.
    }
    return Date.now();
  }
}
