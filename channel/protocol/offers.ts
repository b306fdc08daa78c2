// Offers to end a game level. They bind nobody until a Result is signed.

import { has, NOBODY, only, type Seat, union, without } from '../../src/index.ts';
import { absentSeats } from './absence.ts';
import type { Channel } from './channel.ts';
import { type Objection, save, send, type Work } from './draft.ts';
import { isFinished, isOffChain, isOut, playingSeats } from './facts.ts';
import type { MessageOf } from './messages.ts';
import { offerDigest } from './note-digests.ts';
import { type Asking, isSigned, sign } from './queries.ts';

export function startRound(work: Work, round: number): void {
  const { offer, firm } = work.draft.saved;
  save(work, { offer: { round, seats: NOBODY, lapsedAt: offer.signature ? firm?.turn : offer.lapsedAt } });
}

function noteOffer(work: Work, seat: Seat, round: number, agrees: boolean): void {
  const { saved } = work.draft;
  if (!agrees || round !== saved.offer.round) startRound(work, agrees ? round : round + 1);
  if (agrees) save(work, { offer: { ...saved.offer, seats: union(saved.offer.seats, only(seat)) } });
}

/** Whether another seat may have signed a Result on the strength of an agreement that has just lapsed. */
export function hasJustAgreed({ saved: { offer, firm } }: Channel): boolean {
  return offer.lapsedAt !== undefined && (firm?.turn ?? 0) <= offer.lapsedAt + 1;
}

export function mayOffer(channel: Channel): boolean {
  return isOffChain(channel) && !isFinished(channel) && !isOut(channel) && !channel.saved.resigning;
}

/** The offer that this seat stands by, to be sent again. */
export function ownOffer(channel: Channel): MessageOf<'offer'> | undefined {
  const { round, signature } = channel.saved.offer;
  return signature && mayOffer(channel)
    ? { type: 'offer', seat: channel.seat, round, agrees: true, signature }
    : undefined;
}

export function* makeOffer(work: Work, agrees: boolean): Asking<Objection> {
  const { draft } = work;
  const { match, seat, saved } = draft;
  if (!mayOffer(draft)) return 'not-playing';
  const { round } = saved.offer;
  const signature = yield* sign(offerDigest(match.id, seat, round, agrees));
  send(work, { type: 'offer', seat, round, agrees, signature });
  noteOffer(work, seat, round, agrees);
  if (agrees) save(work, { offer: { ...saved.offer, signature } });
  return undefined;
}

/** Far above any real game, and far enough below the wire's limit that a peer can't push it over. */
export const MAX_OFFER_ROUND = 2 ** 30;

export function* receiveOffer(
  work: Work,
  { seat, round, agrees, signature }: MessageOf<'offer'>,
): Asking<Objection> {
  const { draft } = work;
  const { match, position, saved } = draft;
  const { offer } = saved;
  const remaining = without(playingSeats(match, position), absentSeats(saved));
  if (!isOffChain(draft) || !has(remaining, seat)) return 'not-playing';
  if (round > MAX_OFFER_ROUND) return 'malformed';
  if (round < offer.round || (agrees && round === offer.round && has(offer.seats, seat))) return 'replayed';
  if (!(yield* isSigned(seat, offerDigest(match.id, seat, round, agrees), signature))) return 'bad-signature';
  noteOffer(work, seat, round, agrees);
  // An abort needs no consent while nothing is known that a seat could run from.
  const isFreeAbort = !saved.begun && (match.terms.stake === 0n || saved.firm?.turn === 0);
  if (agrees && isFreeAbort && !has(saved.offer.seats, draft.seat)) yield* makeOffer(work, true);
  return undefined;
}
