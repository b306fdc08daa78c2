import { equalBytes } from '@noble/ciphers/utils.js';
import { NOBODY, only, seatList, without } from '../../src/index.ts';
import { receiveStatus, sendStatus } from './catch-up.ts';
import type { Channel, ChannelEvent, Received, Transition } from './channel.ts';
import { continueStep, receiveInput, receiveSignature } from './cosigning.ts';
import { begin, EARLY, finish, type Objection, save, send, type Work } from './draft.ts';
import { dueCalls } from './due-calls.ts';
import { continueEnding, receiveLeave, receiveResult, resign } from './ending.ts';
import { needsAct } from './facts.ts';
import { followChain } from './following.ts';
import { checkGiven } from './inputs.ts';
import { receiveNote, sendNote } from './notes.ts';
import { makeOffer, ownOffer, receiveOffer } from './offers.ts';
import { continuePuttingOut, receivePutOut, wishToPutOut } from './putting-out.ts';
import type { Asking } from './queries.ts';
import { continueResuming, receiveResume } from './resuming.ts';
import { canClaim } from './status.ts';

/** An honest seat is at most one step ahead: it can send an input, and pass on a few signatures. */
const EARLY_PER_SEAT = 8;

function keepForLater({ draft }: Work, received: Received): void {
  const own = draft.early.filter(({ from }) => from === received.from);
  const dropped = own.length >= EARLY_PER_SEAT ? own[0] : undefined;
  draft.early = [...draft.early.filter((kept) => kept !== dropped), received];
}

function* dispatch(work: Work, { message, from }: Received): Asking<Objection> {
  if (message.type === 'status') return void receiveStatus(work, message, from);
  if (message.type === 'put-out') return yield* receivePutOut(work, message, from);
  if (message.seat >= work.draft.match.terms.seats.length) return 'no-such-seat';
  if (message.seat === work.draft.seat) return 'replayed';
  switch (message.type) {
    case 'input':
      return yield* receiveInput(work, message);
    case 'signature':
      return yield* receiveSignature(work, message);
    case 'result':
      return yield* receiveResult(work, message);
    case 'resume':
      return yield* receiveResume(work, message);
    case 'offer':
      return yield* receiveOffer(work, message);
    case 'note':
      return yield* receiveNote(work, message);
    case 'leave': {
      const refusal = yield* receiveLeave(work, message);
      if (!refusal) sendStatus(work, message.seat);
      return refusal;
    }
  }
}

function* receive(work: Work, received: Received): Asking<Objection> {
  const refusal = yield* dispatch(work, received);
  if (refusal !== EARLY) return refusal;
  keepForLater(work, received);
  return undefined;
}

function act(work: Work, event: Extract<ChannelEvent, { type: 'act' }>): Objection {
  const { draft, outbox } = work;
  const { firm } = draft.saved;
  if (firm?.turn !== event.turn || !equalBytes(firm.state, event.state) || !needsAct(draft))
    return 'not-your-turn';
  const answer = event.proof ? { input: event.input, proof: event.proof } : { input: event.input };
  const checked = checkGiven(draft.match, draft.position, draft.seat, answer, []);
  if (typeof checked === 'string') return checked;
  save(work, { answer });
  outbox.secrets.push(...event.secrets);
  return undefined;
}

function* handle(work: Work, event: ChannelEvent): Asking<Objection> {
  const { draft } = work;
  switch (event.type) {
    case 'message':
      return yield* receive(work, event);
    case 'act':
      return act(work, event);
    case 'chain': {
      const { funded } = draft.saved;
      followChain(work, event.view);
      // Seats that paid earlier would learn of the last stake only at their next reading.
      return funded === draft.saved.funded ? undefined : void sendStatus(work);
    }
    case 'present':
      for (const seat of seatList(without(event.seats, draft.present)))
        if (seat !== draft.seat) sendStatus(work, seat);
      draft.present = without(event.seats, only(draft.seat));
      return undefined;
    case 'tick': {
      if (draft.present === NOBODY) return undefined;
      sendStatus(work);
      const offer = ownOffer(draft);
      return offer && void send(work, offer);
    }
    case 'offer':
      return yield* makeOffer(work, event.agrees);
    case 'note':
      return yield* sendNote(work, event.topic, event.body);
    case 'resign':
    case 'put-out': {
      const objection = event.type === 'put-out' ? wishToPutOut(work, event.seats) : yield* resign(work);
      if (!objection) sendStatus(work);
      return objection;
    }
    case 'claim':
      return canClaim(draft) ? void save(work, { claiming: true }) : 'nothing-to-claim';
  }
}

/** Does all that has become possible, and tries the early messages again whenever the channel has moved. */
function* proceed(work: Work, before: Channel): Asking<void> {
  const { draft } = work;
  for (let seen = before.saved; ; ) {
    while (
      (yield* continueStep(work)) ||
      (yield* continueEnding(work)) ||
      (draft.saved.wish !== undefined && (yield* continuePuttingOut(work))) ||
      (draft.saved.disputed && (yield* continueResuming(work)))
    );
    const { saved, early } = draft;
    const hasMoved =
      saved.firm !== seen.firm ||
      !saved.next !== !seen.next ||
      !saved.result !== !seen.result ||
      saved.funded !== seen.funded;
    if (!hasMoved || early.length === 0) return;
    seen = { ...saved };
    draft.early = [];
    for (const received of early) {
      try {
        yield* receive(work, received);
      } catch {
        // The rules threw on it. Kept, it would fail every event that lets the channel move.
      }
    }
  }
}

/**
 * The whole protocol: `(channel, event) → (channel, effects)`, with no I/O, clock or promise. It pauses
 * only to ask for a signature or a check. A refused event leaves the channel as it was.
 */
export function* transition(channel: Channel, event: ChannelEvent): Asking<Transition> {
  const work = begin(channel);
  const reason = yield* handle(work, event);
  if (reason) return { channel, effects: [{ type: 'refused', reason }] };
  yield* proceed(work, channel);
  const calls = dueCalls(work.draft);
  if (calls.length > 0) work.outbox.effects.push({ type: 'transact', calls });
  return finish(work);
}
