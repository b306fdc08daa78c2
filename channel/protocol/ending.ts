// Ending off chain: Results, resignations and Leaves.

import { equalBytes } from '@noble/ciphers/utils.js';
import { isOver } from '../../src/engine/steps.ts';
import {
  countSeats,
  has,
  NOBODY,
  only,
  type Seat,
  type SeatSet,
  seatList,
  sharesOf,
  union,
  without,
} from '../../src/index.ts';
import { leaveDigest, resultDigest } from '../model/digests.ts';
import type { Result } from '../model/statements.ts';
import { absentSeats, usesChain } from './absence.ts';
import type { Channel } from './channel.ts';
import { EARLY, type Objection, record, save, saveSigned, send, type Work, withSeat } from './draft.ts';
import { forcedPlay, isFinished, isOffChain, isOut, missingResults, playingSeats } from './facts.ts';
import type { MessageOf } from './messages.ts';
import { hasJustAgreed, makeOffer } from './offers.ts';
import { canPay, keepsShare, sharesFor } from './outcome.ts';
import { type Asking, isAccountSigned, signAccount } from './queries.ts';

/** An agreed ending in which these seats split the pot. */
function splitAmong({ match, saved }: Channel, seats: SeatSet): Result {
  return {
    epoch: saved.firm?.epoch ?? 0,
    shares: sharesFor(match, seats),
  };
}

function isSameResult(first: Result, second: Result): boolean {
  const sameHash =
    first.stateHash && second.stateHash
      ? equalBytes(first.stateHash, second.stateHash)
      : first.stateHash === second.stateHash;
  return sameHash && first.epoch === second.epoch && first.shares.join() === second.shares.join();
}

function addConsent(work: Work, seat: Seat, signature: Uint8Array): void {
  const { draft } = work;
  if (!draft.saved.result) return;
  const wasComplete = missingResults(draft) === NOBODY;
  const signed = {
    result: draft.saved.result.result,
    signatures: withSeat(draft.saved.result.signatures, seat, signature),
  };
  save(work, { result: signed });
  draft.waitingSince = undefined;
  if (!wasComplete && missingResults(draft) === NOBODY) record(work, { type: 'result', ...signed });
}

function* signResult(work: Work, result: Result): Asking<void> {
  const { match, seat } = work.draft;
  const signature = yield* signAccount(resultDigest(match.terms, match.id, result));
  saveSigned(work, { result: { result, signatures: [] } });
  addConsent(work, seat, signature);
  send(work, { type: 'result', seat, result: { ...result, shares: [...result.shares] }, signature });
}

/** Whether the only other seat still playing gives up the pot to this one. */
function isConcession(channel: Channel, from: Seat, result: Result): boolean {
  const { match, position, saved, seat } = channel;
  if (playingSeats(match, position) !== union(only(seat), only(from)) || from === seat) return false;
  // When both resign at once, the lower seat's resignation counts.
  if (saved.resigning && saved.result && seat < from) return false;
  return isSameResult(result, splitAmong(channel, only(seat)));
}

export function* receiveResult(
  work: Work,
  { seat, result, signature }: MessageOf<'result'>,
): Asking<Objection> {
  const { draft } = work;
  const { match, position, saved } = draft;
  if (saved.closing || has(absentSeats(saved), draft.seat)) return 'game-over';
  if (!saved.firm || !saved.funded || result.epoch > saved.firm.epoch) return EARLY;
  if (result.epoch < saved.firm.epoch) return 'replayed';
  // It could not be settled, and a player who took it for a win might leave and be timed out.
  if (forcedPlay(draft)) return 'disputed';
  // This seat's put-out may be whole elsewhere, and then the game goes on.
  if (saved.puttingOut) return 'putting-out';
  if (has(absentSeats(saved), seat)) return 'not-playing';
  const isOwn = saved.result !== undefined && isSameResult(saved.result.result, result);
  if (isOwn && saved.result?.signatures[seat]) return 'replayed';
  const isLevel = !saved.result && isSameResult(result, splitAmong(draft, playingSeats(match, position)));
  // A seat that accepted this one's offer while it was away may have opened a dispute, which a Result still ends.
  const isAccepted =
    isLevel && saved.disputed && !saved.resigning && has(draft.saved.offer.seats, draft.seat);
  const consents =
    isAccepted || (!isOwn && missingResults(draft) !== NOBODY && isConcession(draft, seat, result));
  if (!isOwn && !consents && !(isLevel && isOffChain(draft))) return saved.result ? 'other-result' : EARLY;
  if (!(yield* isAccountSigned(seat, resultDigest(match.terms, match.id, result), signature)))
    return 'bad-signature';

  // An acceptance can cross a move or a resignation. With no stake, no dispute would then move the game on.
  const signs =
    consents || (isLevel && match.terms.stake === 0n && (saved.resigning || hasJustAgreed(draft)));
  if (signs) yield* signResult(work, result);
  if (isOwn || signs) {
    addConsent(work, seat, signature);
    return undefined;
  }
  // That seat will play no further, so its signature stands as its offer.
  if (!has(saved.offer.seats, seat))
    save(work, { offer: { ...saved.offer, seats: union(saved.offer.seats, only(seat)) } });
  return EARLY;
}

export function whyNotResign(channel: Channel): Objection {
  const { firm, funded, closing, result } = channel.saved;
  if (!firm || !funded) return 'not-started';
  return closing || result || isFinished(channel) || isOut(channel) ? 'game-over' : undefined;
}

export function* resign(work: Work): Asking<Objection> {
  const { draft } = work;
  const { match, position, seat } = draft;
  const objection = whyNotResign(draft);
  if (objection) return objection;
  // An offer that it had agreed to could still give it a share.
  if (draft.saved.offer.seats !== NOBODY) yield* makeOffer(work, false);
  saveSigned(work, { resigning: true, claiming: false });
  const others = without(playingSeats(match, position), only(seat));
  const canConcede = countSeats(others) === 1 && !(others & absentSeats(draft.saved));
  // Where `forfeit` leaves it something, the rules must take that step, and they take it only from an awaited seat.
  if (canConcede && !forcedPlay(draft) && !keepsShare(draft))
    yield* signResult(work, splitAmong(draft, others));
  return undefined;
}

export function* receiveLeave(work: Work, { seat, turn, signature }: MessageOf<'leave'>): Asking<Objection> {
  const { match, position, saved } = work.draft;
  if (saved.leaves[seat]) return 'replayed';
  if (!saved.firm || turn > saved.firm.turn) return EARLY;
  if (has(playingSeats(match, position), seat)) return 'seat-is-not-out';
  if (!(yield* isAccountSigned(seat, leaveDigest(match.terms, match.id, seat, turn), signature)))
    return 'bad-signature';
  addLeave(work, seat, turn, signature);
  return undefined;
}

function addLeave(work: Work, seat: Seat, turn: number, signature: Uint8Array): void {
  const { draft } = work;
  const wasComplete = missingResults(draft) === NOBODY;
  save(work, { leaves: withSeat(draft.saved.leaves, seat, { seat, turn, signature }) });
  record(work, { type: 'leave', seat, turn, signature });
  const { result } = draft.saved;
  if (result && !wasComplete && missingResults(draft) === NOBODY) record(work, { type: 'result', ...result });
}

/**
 * Whether this seat has signed a last state that the others may still co-sign. They would then never sign its
 * Result. A seat that has sent a Result signs no further state.
 */
function mayEndByRules({ match, pending, early }: Channel): boolean {
  if (!pending || !isOver(match.game, pending.after)) return false;
  return !early.some(({ message }) => message.type === 'result');
}

/** Signs the Result or Leave that the channel calls for, if any. Returns whether it did. */
export function* continueEnding(work: Work): Asking<boolean> {
  const { draft } = work;
  const { match, position, saved, seat } = draft;
  const { firm } = saved;
  if (!firm || !isOffChain(draft)) return false;
  if (isFinished(draft)) {
    if (!usesChain(draft)) return false;
    const shares = sharesOf(match.game, position);
    // The adjudicator pays no such outcome, and would hold the stakes for a week before it gave them back.
    if (!canPay(shares)) yield* signResult(work, splitAmong(draft, playingSeats(match, position)));
    else yield* signResult(work, { epoch: firm.epoch, shares, stateHash: firm.hash });
    return true;
  }
  const playing = playingSeats(match, position);
  if (!has(playing, seat)) {
    if (saved.leaves[seat] || firm.signatures.length === 0) return false;
    const signature = yield* signAccount(leaveDigest(match.terms, match.id, seat, firm.turn));
    addLeave(work, seat, firm.turn, signature);
    send(work, { type: 'leave', seat, turn: firm.turn, signature });
    return true;
  }
  if (saved.resigning || !seatList(playing).every((other) => has(draft.saved.offer.seats, other)))
    return false;
  if (mayEndByRules(draft)) return false;
  yield* signResult(work, splitAmong(draft, playing));
  return true;
}
