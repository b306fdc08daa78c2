// What follows from a put-out.
import { awaitedSeats } from '../../src/engine/steps.ts';
import { has, NOBODY, type Position, type Seat, type SeatSet } from '../../src/index.ts';
import type { Match } from './match.ts';
import type { Saved } from './saved.ts';

interface Seated {
  readonly match: Match;
  readonly seat: Seat;
  readonly saved: Saved;
  readonly position: Position;
}

export function absentSeats({ putOut }: Saved): SeatSet {
  return putOut?.seats ?? NOBODY;
}

/** The seats that are put out and awaited. Their forfeit is the next step, and it takes no inputs. */
export function dueToForfeit({ match, seat, saved, position }: Seated): SeatSet {
  const absent = absentSeats(saved);
  return absent === NOBODY || has(absent, seat) ? NOBODY : absent & awaitedSeats(match.game, position);
}

/** The adjudicator knows nothing of a put-out, so a whole one ends a game's use of the chain. */
export function usesChain({ match, saved }: Seated): boolean {
  return match.terms.chainId !== 0 && !saved.putOut;
}

/** Whether this seat has followed the game to the chain in its epoch. */
export function isOnChain({ seat, saved }: Seated): boolean {
  return !saved.putOut && (saved.disputed || saved.closing !== undefined || has(saved.excused, seat));
}

/** The seats that this one would play on without, as long as the game has not moved, or gone to the chain. */
export function ownWish(seated: Seated): SeatSet {
  const { wish, firm } = seated.saved;
  const stands = wish && wish.epoch === firm?.epoch && wish.turn === firm.turn && !isOnChain(seated);
  return stands ? wish.seats : NOBODY;
}
