// Offers to end a game level. They bind nobody until a Result is signed.
import { has, NOBODY, only, type Seat, union } from '../../src/index.ts';
import { type Objection, save, send, type Work } from './draft.ts';
import { isFinished, isOffChain, isOut, playingSeats } from './facts.ts';
import type { MessageOf } from './messages.ts';
import { offerDigest } from './note-digests.ts';
import { type Asking, isSigned, sign } from './queries.ts';

function noteOffer({ draft }: Work, seat: Seat, round: number, agrees: boolean): void {
  const standing = round === draft.offer.round ? draft.offer.seats : NOBODY;
  draft.offer = agrees ? { round, seats: union(standing, only(seat)) } : { round: round + 1, seats: NOBODY };
}

export function* makeOffer(work: Work, agrees: boolean): Asking<Objection> {
  const { draft } = work;
  const { match, seat } = draft;
  if (!isOffChain(draft) || isFinished(draft) || isOut(draft) || draft.saved.resigning) return 'not-playing';
  const { round } = draft.offer;
  send(work, {
    type: 'offer',
    seat,
    round,
    agrees,
    signature: yield* sign(offerDigest(match.id, seat, round, agrees)),
  });
  noteOffer(work, seat, round, agrees);
  return undefined;
}

/** A seat stands by its offer after a reload, since another may have signed a Result on the strength of it. */
export function keepOwnOffer(work: Work): void {
  const { offer, saved, seat } = work.draft;
  const offered = has(offer.seats, seat) ? offer.round : undefined;
  if (offered !== saved.offered) save(work, { offered });
}

/** Far above any real game, and far enough below the wire's limit that a peer can't push it over. */
export const MAX_OFFER_ROUND = 2 ** 30;

export function* receiveOffer(
  work: Work,
  { seat, round, agrees, signature }: MessageOf<'offer'>,
): Asking<Objection> {
  const { draft } = work;
  const { match, position, offer, saved } = draft;
  if (!isOffChain(draft) || !has(playingSeats(match, position), seat)) return 'not-playing';
  if (round > MAX_OFFER_ROUND) return 'malformed';
  if (round < offer.round || (agrees && round === offer.round && has(offer.seats, seat))) return 'replayed';
  if (!(yield* isSigned(seat, offerDigest(match.id, seat, round, agrees), signature))) return 'bad-signature';
  noteOffer(work, seat, round, agrees);
  // An abort needs no consent while nothing is known that a seat could run from.
  const isFreeAbort = !saved.begun && (match.terms.stake === 0n || saved.firm?.turn === 0);
  if (agrees && isFreeAbort && !has(draft.offer.seats, draft.seat)) yield* makeOffer(work, true);
  return undefined;
}
