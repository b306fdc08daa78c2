// How a game ended, and what leaving it would pay. Seats, spectators and replays all ask here.
import { isOver } from '../../src/engine/steps.ts';
import {
  countSeats,
  everyone,
  has,
  NOBODY,
  only,
  type Played,
  type Position,
  playStep,
  type Seat,
  type SeatSet,
  seatList,
  seatsWith,
  sharesOf,
  without,
} from '../../src/index.ts';
import type { Forfeit, Outcome } from '../model/ending.ts';
import type { Channel } from './channel.ts';
import { isFinished, missingResults, playingSeats } from './facts.ts';
import type { StepEntry } from './log.ts';
import type { Match } from './match.ts';
import type { Saved } from './saved.ts';

/** What is known of a game when it ends. */
export interface LastKnown extends Pick<Saved, 'begun' | 'forfeit' | 'closing'> {
  readonly position: Position;
  /** The shares of a Result. */
  readonly agreed?: readonly number[];
}

export function sharesFor({ terms }: Match, seats: SeatSet): number[] {
  return terms.seats.map((_, seat) => Number(has(seats, seat)));
}

/** Faulty rules can give shares that divide no pot. */
export function canPay(shares: readonly number[]): boolean {
  return shares.some(Boolean) && shares.every((share) => share >>> 0 === share);
}

export function isDecision(played: Played | undefined): boolean {
  return played?.kind === 'play' || played?.kind === 'seal';
}

export function forfeitIn({ timedOut, transaction }: StepEntry, { forfeited }: Played): Forfeit | undefined {
  if (forfeited === NOBODY) return undefined;
  return { seats: forfeited, how: !timedOut ? 'resigned' : transaction ? 'timed-out' : 'put-out' };
}

/** Whether a seat that forfeits here may be paid. Where the others would play on, they are taken to forfeit in turn. */
function isPaidOnLeaving(match: Match, position: Position, seat: Seat): boolean {
  const { game } = match;
  let at = position;
  for (const leaver of [seat, ...seatList(without(everyone(at.seats), only(seat)))]) {
    if (!isOver(game, at) && has(playingSeats(match, at), leaver))
      at = playStep(game, at, [], only(leaver)).after;
  }
  if (!isOver(game, at)) return true;
  const shares = sharesOf(game, at);
  // Shares that divide no pot may end with every stake going back.
  return shares[seat] > 0 || !canPay(shares);
}

/** Whether the rules leave this seat a part of the pot even if it forfeits. */
export function keepsShare({ match, position, pending, seat }: Channel): boolean {
  try {
    return [position, pending?.after].some((at) => at && isPaidOnLeaving(match, at, seat));
  } catch {
    // Rules need not expect a forfeit out of turn, so the seat waits for its turn.
    return true;
  }
}

export function outcomeOf(match: Match, known: LastKnown): Outcome | undefined {
  const { position, closing, agreed } = known;
  if (closing?.kind === 'expired') return { kind: 'expired', shares: sharesFor(match, NOBODY) };
  if (closing?.kind === 'abandoned') return { kind: 'abandoned', shares: closing.shares };
  const playing = playingSeats(match, position);
  const byRules = isOver(match.game, position) ? sharesOf(match.game, position) : undefined;
  if (byRules && !canPay(byRules))
    return { kind: 'abandoned', shares: closing?.shares ?? sharesFor(match, playing) };
  const shares = closing?.shares ?? agreed ?? byRules;
  if (!shares) return undefined;
  if (shares.join() === byRules?.join()) {
    const forfeit =
      known.forfeit ?? (position.forfeited === NOBODY ? undefined : { seats: position.forfeited });
    return forfeit ? { kind: 'forfeit', shares, forfeit } : { kind: 'rules', shares };
  }
  // A seat that is out has not followed the game, so it knows the shares and not how they came about.
  if (!agreed && playing !== everyone(position.seats)) return { kind: 'rules', shares };
  if (countSeats(seatsWith(shares)) > 1) return { kind: known.begun ? 'agreed' : 'abort', shares };
  return {
    kind: 'forfeit',
    shares,
    forfeit: { seats: without(playing, seatsWith(shares)), how: 'resigned' },
  };
}

/** The outcome that the game is heading for. Until `finalOutcome` says so, a dispute can change it. */
export function expectedOutcome({ match, position, saved }: Channel): Outcome | undefined {
  if (!saved.firm && !saved.closing) return undefined;
  return outcomeOf(match, { ...saved, position, agreed: saved.result?.result.shares });
}

/** With a stake, only the chain's word is final. With none, every seat's is, unless a dispute came first. */
export function finalOutcome(channel: Channel): Outcome | undefined {
  const { match, saved } = channel;
  if (saved.outcome) return saved.outcome;
  const isSigned = missingResults(channel) === NOBODY && !saved.disputed;
  const isAgreed = match.terms.stake === 0n && (isFinished(channel) || isSigned);
  return saved.closing || isAgreed ? expectedOutcome(channel) : undefined;
}
