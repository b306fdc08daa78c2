// A step off chain: inputs, then every seat's signature on the state that they lead to.

import { awaitedSeats, outSeats } from '../../src/engine/steps.ts';
import {
  countSeats,
  encode,
  has,
  NOBODY,
  type Played,
  playStep,
  seatsWith,
  without,
} from '../../src/index.ts';
import type { GivenInput } from '../model/chain-port.ts';
import { inputDigest, stateDigest } from '../model/digests.ts';
import { absentSeats, dueToForfeit, ownWish } from './absence.ts';
import type { Channel } from './channel.ts';
import { EARLY, hold, type Objection, record, save, saveSigned, send, type Work, withSeat } from './draft.ts';
import { isOffChain, isOut, missingInputs, missingResults, readyInput, stateSigners } from './facts.ts';
import { checkGiven, playInputs, unsignedState } from './inputs.ts';
import type { StepEntry } from './log.ts';
import type { MessageOf } from './messages.ts';
import { startRound } from './offers.ts';
import { forfeitIn, isDecision } from './outcome.ts';
import { type Asking, isProved, isSigned, sign } from './queries.ts';
import type { SignedState } from './saved.ts';

function digestOf({ match }: Channel, { epoch, turn, hash }: SignedState): Uint8Array {
  return stateDigest(match.id, epoch, turn, hash);
}

function stateAfter({ match }: Channel, firm: SignedState, played: Played): SignedState {
  return unsignedState(firm.epoch, firm.turn + 1, encode(match.game.position, played.after));
}

function isSoleInput({ match, position }: Channel): boolean {
  return countSeats(awaitedSeats(match.game, position)) === 1;
}

/** An offer lapses when a seat plays on instead of accepting it, when a seat goes out, and in a dispute. */
function endsOffer({ match, saved }: Channel, firm: SignedState, played: Played | undefined): boolean {
  // Consent to an abort may have been automatic, so it must not outlast the first roll.
  if (!saved.begun) return true;
  if (
    !played ||
    firm.signatures.length === 0 ||
    outSeats(match.game, played.before) !== outSeats(match.game, played.after)
  )
    return true;
  return isDecision(played) && without(awaitedSeats(match.game, played.before), saved.offer.seats) !== NOBODY;
}

/** Moves on to a state that is now firm. `entry` and `played` are missing where the chain went back. */
export function becomeFirm(
  work: Work,
  firm: SignedState,
  position: Channel['position'],
  entry?: StepEntry,
  played?: Played,
): void {
  const { draft, outbox } = work;
  const { offer } = draft.saved;
  if (offer.seats !== NOBODY && endsOffer(draft, firm, played)) startRound(work, offer.round + 1);
  const isSameTurn = firm.turn === draft.saved.firm?.turn;
  save(work, {
    firm,
    inputs: [],
    next: undefined,
    answer: undefined,
    resume: undefined,
    claiming: false,
    begun: draft.saved.begun || isDecision(played),
    forfeit: entry && played ? forfeitIn(entry, played) : isSameTurn ? draft.saved.forfeit : undefined,
  });
  draft.position = position;
  draft.pending = undefined;
  draft.waitingSince = undefined;
  if (entry) record(work, entry);
  if (entry && played) outbox.effects.push({ type: 'step', entry, played });
}

/** Signs `next`, which this seat has computed from its firm state. */
function* signNext(
  work: Work,
  next: SignedState,
  played: Played | undefined,
  digest: Uint8Array,
): Asking<Uint8Array> {
  const { draft } = work;
  const signature = yield* sign(digest);
  saveSigned(work, { next: { ...next, signatures: withSeat(next.signatures, draft.seat, signature) } });
  draft.pending = played;
  return signature;
}

function* countersign(
  work: Work,
  next: SignedState,
  played?: Played,
  digest = digestOf(work.draft, next),
): Asking<void> {
  const signature = yield* signNext(work, next, played, digest);
  send(work, { type: 'signature', epoch: next.epoch, turn: next.turn, seat: work.draft.seat, signature });
}

function* sendInput(work: Work, firm: SignedState, given: GivenInput): Asking<void> {
  const { draft } = work;
  const { match, seat } = draft;
  const { epoch, turn } = firm;
  let signature: Uint8Array;
  if (isSoleInput(draft)) {
    save(work, { inputs: withSeat([], seat, given) });
    const played = playInputs(match.game, draft.position, draft.saved.inputs);
    const next = stateAfter(draft, firm, played);
    signature = yield* signNext(work, next, played, digestOf(draft, next));
  } else {
    signature = yield* sign(inputDigest(match.id, epoch, turn, seat, given.input));
    saveSigned(work, { inputs: withSeat(draft.saved.inputs, seat, { ...given, signature }) });
  }
  draft.waitingSince = undefined;
  send(work, { type: 'input', epoch, turn, seat, input: given.input, proof: given.proof, signature });
}

/** A Result stops a seat where it is. To put another out, it must still reach the state that those who remain are at. */
function isStoppedByResult(channel: Channel): boolean {
  return (
    channel.saved.result !== undefined && (ownWish(channel) === NOBODY || missingResults(channel) === NOBODY)
  );
}

/** Why a message for the step that leads to `turn` can't be taken now. */
function untimely(channel: Channel, epoch: number, turn: number): Objection {
  const { firm, disputed, closing, funded } = channel.saved;
  const ahead = turn - ((firm?.turn ?? -1) + 1);
  if (closing || isStoppedByResult(channel)) return 'game-over';
  if (epoch < (firm?.epoch ?? 0) || ahead < 0) return 'replayed';
  if (epoch > (firm?.epoch ?? 0)) return disputed ? EARLY : 'out-of-turn';
  if (disputed) return 'disputed';
  if (isOut(channel)) return 'seat-is-out';
  if (ahead > 1) return 'out-of-turn';
  return ahead === 1 || (firm && !funded) ? EARLY : undefined;
}

export function* receiveInput(work: Work, message: MessageOf<'input'>): Asking<Objection> {
  const { draft } = work;
  const { match, position, saved } = draft;
  const { epoch, turn, seat, signature } = message;
  const refusal = untimely(draft, epoch, turn + 1);
  if (refusal || !saved.firm) return refusal;
  if (saved.inputs[seat]) return 'replayed';
  if (saved.result || saved.puttingOut || dueToForfeit(draft) !== NOBODY) return 'putting-out';
  const given = message.proof ? { input: message.input, proof: message.proof } : { input: message.input };
  const checked = checkGiven(match, position, seat, given, saved.inputs);
  if (typeof checked === 'string') return checked;

  const played = isSoleInput(draft)
    ? playStep(match.game, position, withSeat([], seat, checked.input))
    : undefined;
  const next = played && stateAfter(draft, saved.firm, played);
  const digest = next ? digestOf(draft, next) : inputDigest(match.id, epoch, turn, seat, given.input);
  if (!(yield* isSigned(seat, digest, signature))) return 'bad-signature';
  if (checked.claim && !(given.proof && (yield* isProved(checked.claim, given.proof)))) return 'bad-proof';

  hold(work, { inputs: withSeat(saved.inputs, seat, next ? given : { ...given, signature }) });
  draft.waitingSince = undefined;
  if (next) yield* countersign(work, { ...next, signatures: withSeat([], seat, signature) }, played, digest);
  return undefined;
}

export function* receiveSignature(
  work: Work,
  { epoch, turn, seat, signature }: MessageOf<'signature'>,
): Asking<Objection> {
  const { draft } = work;
  const { next } = draft.saved;
  const refusal = untimely(draft, epoch, turn);
  if (refusal || !next) return refusal ?? EARLY;
  if (next.signatures[seat]) return 'replayed';
  if (!(yield* isSigned(seat, digestOf(draft, next), signature))) return 'bad-signature';
  hold(work, { next: { ...next, signatures: withSeat(next.signatures, seat, signature) } });
  return undefined;
}

/** A seat that has signed a put-out stays at its state, unless one that is yet to sign it is past that already. */
function mayComplete({ saved, heard, seat }: Channel, { epoch, turn }: SignedState): boolean {
  const { puttingOut } = saved;
  if (!puttingOut) return !has(absentSeats(saved), seat);
  return heard.some(
    (status, other) =>
      !has(puttingOut.seats, other) && status?.epoch === epoch && status.turn >= turn && !status.declines,
  );
}

/** Does this seat's next part of the step, if it has one. Returns whether it did. */
export function* continueStep(work: Work): Asking<boolean> {
  const { draft } = work;
  const { match, saved, position } = draft;
  const { firm, next } = saved;
  if (saved.closing || saved.disputed || isStoppedByResult(draft)) return false;
  if (next) {
    if (without(stateSigners(match, saved, next.turn), seatsWith(next.signatures)) !== NOBODY) return false;
    if (!mayComplete(draft, next)) return false;
    const { epoch, turn, state, signatures } = next;
    const timedOut = dueToForfeit(draft);
    const entry: StepEntry = {
      type: 'step',
      epoch,
      turn,
      state,
      inputs: saved.inputs,
      signatures,
      ...(timedOut !== NOBODY && { timedOut }),
    };
    becomeFirm(work, next, draft.pending?.after ?? position, entry, draft.pending);
    return true;
  }
  if (!firm) {
    yield* countersign(work, unsignedState(0, 0, encode(match.game.position, position)));
    return true;
  }
  if (!isOffChain(draft)) return false;
  const missing = missingInputs(draft);
  const forfeiting = dueToForfeit(draft);
  if (forfeiting !== NOBODY || (missing === NOBODY && saved.inputs.length > 0)) {
    const played = playInputs(match.game, position, saved.inputs, forfeiting);
    yield* countersign(work, stateAfter(draft, firm, played), played);
    return true;
  }
  const ready = has(missing, draft.seat) && readyInput(draft);
  if (ready) yield* sendInput(work, firm, ready);
  return Boolean(ready);
}
