// With no stake, the seats that remain may play on without one that is away.
//
// First each of them wishes it, which binds nobody. Once all do, each signs it for its firm state and stops there.
// With every signature a new epoch begins at that state, and the absent seat forfeits when it is next awaited.
// A seat that sees a dispute or the game's end before it signs never signs. It says so, and those who have give up.
import { outSeats } from '../../src/engine/steps.ts';
import {
  everyone,
  has,
  NOBODY,
  only,
  type Seat,
  type SeatSet,
  seatList,
  seatsWith,
  union,
  without,
} from '../../src/index.ts';
import type { Ending } from '../model/ending.ts';
import type { PutOut } from '../model/statements.ts';
import { absentSeats, isOnChain, ownWish } from './absence.ts';
import type { Channel } from './channel.ts';
import { becomeFirm } from './cosigning.ts';
import { type Objection, record, save, saveSigned, send, type Work, withSeat } from './draft.ts';
import { isOut, missingPutOuts } from './facts.ts';
import { disputeIn, followChain } from './following.ts';
import { unsignedState } from './inputs.ts';
import type { MessageOf } from './messages.ts';
import { putOutDigest } from './note-digests.ts';
import { canPay, finalOutcome } from './outcome.ts';
import { type Asking, isSigned, sign } from './queries.ts';

/** A put-out also names every seat that is out already, so that it can be checked without knowing the game. */
function withThoseOut({ match, position, saved, heard }: Channel, seats: SeatSet): SeatSet {
  // One that was given up on a false word may be whole elsewhere, and those whom it names then sign nothing more.
  const toldSo = seatsWith(heard.map((status, other) => has(status?.absent ?? NOBODY, other)));
  const dismissed = toldSo & (saved.givenUp ?? NOBODY);
  return [outSeats(match.game, position), absentSeats(saved), dismissed].reduce(union, seats);
}

function isAtFirm({ saved: { firm } }: Channel, { epoch, turn }: Pick<PutOut, 'epoch' | 'turn'>): boolean {
  return firm?.epoch === epoch && firm.turn === turn;
}

function isInGame(channel: Channel): boolean {
  return channel.saved.firm !== undefined && !isOut(channel) && !finalOutcome(channel);
}

export function canPutOut(channel: Channel): boolean {
  return channel.match.terms.stake === 0n && isInGame(channel) && !isOnChain(channel);
}

export function declinesPutOut(channel: Channel): boolean {
  return isOnChain(channel) || finalOutcome(channel) !== undefined;
}

/** The seats that wish to put someone out at this seat's firm state, itself included. */
export function wishers(channel: Channel): SeatSet {
  const wishes = channel.heard.map((status) => status && isAtFirm(channel, status) && status.wish);
  return seatsWith(withSeat(wishes, channel.seat, ownWish(channel)));
}

export function wishToPutOut(work: Work, seats: SeatSet): Objection {
  const { draft } = work;
  const { firm } = draft.saved;
  const others = without(everyone(draft.position.seats), only(draft.seat));
  // Seats tell put-outs apart by whom they name, so each must name someone new.
  const isNew = without(seats, absentSeats(draft.saved)) !== NOBODY;
  if (!firm || !canPutOut(draft) || !isNew || without(seats, others) !== NOBODY) return 'nothing-to-claim';
  const before = union(ownWish(draft), draft.saved.puttingOut?.seats ?? NOBODY);
  save(work, { wish: { epoch: firm.epoch, turn: firm.turn, seats: union(before, seats) } });
  return undefined;
}

function* signPutOut(work: Work, named: SeatSet): Asking<void> {
  const { draft } = work;
  const { epoch = 0, turn = 0 } = draft.saved.firm ?? {};
  const unsigned = { epoch, turn, seats: withThoseOut(draft, named) };
  const signature = yield* sign(putOutDigest(draft.match.id, unsigned));
  const puttingOut = { ...unsigned, signatures: withSeat([], draft.seat, signature) };
  saveSigned(work, { puttingOut, claiming: false });
  draft.chain = undefined;
  send(work, { type: 'put-out', ...puttingOut });
}

function complete(work: Work, putOut: PutOut): void {
  const { draft } = work;
  const { firm, answer, excused } = draft.saved;
  // A seat that is put out may be a step behind or ahead. Its log then just ends.
  if (isAtFirm(draft, putOut)) record(work, { type: 'put-out', ...putOut });
  save(work, {
    putOut,
    puttingOut: undefined,
    sawDispute: undefined,
    excused: union(excused, putOut.seats),
    result: undefined,
    disputed: false,
  });
  draft.chain = undefined;
  draft.unfollowed = undefined;
  if (!firm || has(putOut.seats, draft.seat)) return;
  becomeFirm(work, unsignedState(firm.epoch + 1, firm.turn, firm.state), draft.position);
  // An input already given for this state is given again, so that a seat never shows two.
  save(work, { answer });
  send(work, { type: 'put-out', ...putOut });
}

/** Another seat has stopped on the strength of this one's wish, so the wish holds even if the game has moved a step. */
function hasWished(channel: Channel, { epoch, turn, seats }: PutOut): boolean {
  const { wish, firm, puttingOut } = channel.saved;
  if (!wish || !firm || epoch !== firm.epoch || wish.epoch !== epoch || isOnChain(channel)) return false;
  if (wish.turn < firm.turn - 1 || turn < wish.turn) return false;
  const isMore = without(puttingOut?.seats ?? NOBODY, seats) === NOBODY && seats !== puttingOut?.seats;
  return isMore && without(seats, withThoseOut(channel, wish.seats)) === NOBODY;
}

export function* receivePutOut(
  work: Work,
  { type: _, ...putOut }: MessageOf<'put-out'>,
  from: Seat,
): Asking<Objection> {
  const { draft } = work;
  const { match, saved, seat } = draft;
  const { seats, signatures } = putOut;
  const signers = seatsWith(signatures);
  const remaining = without(everyone(match.terms.seats.length), seats);
  if (match.terms.stake > 0n) return 'has-stake';
  if (finalOutcome(draft)) return 'game-over';
  if (signers === NOBODY || without(signers, remaining) !== NOBODY) return 'malformed';
  // A seat may have left before the others' signatures on the opening reached it.
  if (putOut.epoch < (saved.firm?.epoch ?? 0) || has(absentSeats(saved), seat)) return 'replayed';
  const isWhole = signers === remaining;
  // One whose signature this seat no longer waits for could finish an earlier put-out here and nowhere else.
  const isTrusted = !has(saved.puttingOut?.seats ?? NOBODY, from);
  const isSame = seats === saved.puttingOut?.seats && isAtFirm(draft, putOut);
  const joins = !isWhole && isInGame(draft) && hasWished(draft, putOut);
  const ends = isWhole && (has(seats, seat) || (isAtFirm(draft, putOut) && isTrusted));
  if (!isSame && !joins && !ends) return 'not-agreed';
  const digest = putOutDigest(match.id, putOut);
  for (const [signer, signature] of signatures.entries())
    if (signature && !(yield* isSigned(signer, digest, signature))) return 'bad-signature';

  if (ends) return void complete(work, putOut);
  if (joins) yield* signPutOut(work, seats);
  const own = saved.puttingOut;
  if (own?.seats !== seats || !isAtFirm(draft, putOut)) return undefined;
  const merged = match.terms.seats.map((_, signer) => own.signatures[signer] ?? signatures[signer]);
  if (seatsWith(merged) !== seatsWith(own.signatures))
    save(work, { puttingOut: { ...own, signatures: merged } });
  return undefined;
}

/** A seat that is out of such a game has only the others' word for how it ended. */
export function hearEnding(work: Work, ending: Ending, from: Seat): void {
  const { match, saved, seat, position } = work.draft;
  const absent = absentSeats(saved);
  if (!has(absent, seat) || has(absent, from) || saved.outcome) return;
  if (ending.shares.length !== position.seats || !canPay(ending.shares)) return;
  const wasPlaying = !has(outSeats(match.game, position), seat);
  const forfeit = { seats: only(seat), how: 'put-out' } as const;
  save(work, { outcome: wasPlaying ? { ...ending, forfeit } : ending });
}

/** Whether a seat that must sign never will. A dispute that would take a move back is no reason to give up. */
function isOvertaken({ heard, saved, unfollowed }: Channel, { epoch, turn, seats }: PutOut): boolean {
  if (unfollowed ? (disputeIn(unfollowed, epoch)?.turn ?? turn) < turn : saved.sawDispute) return false;
  return heard.some((status, other) => {
    if (!status || has(seats, other)) return false;
    // A later epoch with no seat put out began with a Resume.
    return status.epoch === epoch ? status.declines : status.epoch > epoch && !status.absent;
  });
}

function giveUp(work: Work, { seats }: PutOut): void {
  const givenUp = union(work.draft.saved.givenUp ?? NOBODY, seats);
  save(work, { puttingOut: undefined, sawDispute: undefined, wish: undefined, givenUp });
  if (work.draft.unfollowed) followChain(work, work.draft.unfollowed);
}

/** Signs, completes or gives up the put-out that the channel calls for, if any. Returns whether it did. */
export function* continuePuttingOut(work: Work): Asking<boolean> {
  const { draft } = work;
  const { puttingOut } = draft.saved;
  if (puttingOut && isInGame(draft) && !isAtFirm(draft, puttingOut)) {
    yield* signPutOut(work, puttingOut.seats);
    return true;
  }
  if (puttingOut && (!isInGame(draft) || isOvertaken(draft, puttingOut))) {
    giveUp(work, puttingOut);
    return true;
  }
  if (!canPutOut(draft)) return false;
  if (puttingOut && missingPutOuts(draft) === NOBODY) {
    complete(work, puttingOut);
    return true;
  }
  const wish = ownWish(draft);
  const seats = withThoseOut(draft, union(wish, puttingOut?.seats ?? NOBODY));
  if (wish === NOBODY || seats === puttingOut?.seats) return false;
  const agrees = (other: Seat): boolean =>
    other === draft.seat ||
    (has(wishers(draft), other) &&
      without(seats, withThoseOut(draft, draft.heard[other]?.wish ?? NOBODY)) === NOBODY);
  if (!seatList(without(everyone(draft.position.seats), seats)).every(agrees)) return false;
  yield* signPutOut(work, seats);
  return true;
}
