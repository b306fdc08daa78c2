// Messages get lost. Each seat says what it holds, and every other passes on what it lacks.
import { has, only, type Seat, type SeatSet, seatList, seatsWith, union, without } from '../../src/index.ts';
import type { BySeat } from '../model/statements.ts';
import { absentSeats, ownWish } from './absence.ts';
import type { Channel } from './channel.ts';
import { save, send, type Work, withSeat } from './draft.ts';
import { playingSeats } from './facts.ts';
import { isResignation } from './inputs.ts';
import type { Message, MessageOf } from './messages.ts';
import { MAX_OFFER_ROUND, startRound } from './offers.ts';
import { finalOutcome } from './outcome.ts';
import { declinesPutOut, hearEnding } from './putting-out.ts';

export type Holdings = MessageOf<'status'>;

export function holdingsOf(channel: Channel): Holdings {
  const { saved } = channel;
  const outcome = saved.putOut && finalOutcome(channel);
  return {
    type: 'status',
    epoch: saved.firm?.epoch ?? 0,
    turn: saved.firm?.turn ?? -1,
    inputs: seatsWith(saved.inputs),
    signatures: seatsWith(saved.next?.signatures ?? []),
    leaves: seatsWith(saved.leaves),
    results: seatsWith(saved.result?.signatures ?? []),
    resumes: seatsWith(saved.resume ?? []),
    round: Math.min(saved.offer.round, MAX_OFFER_ROUND),
    funded: saved.funded,
    resigning: saved.resigning,
    notes: saved.notes.map(({ serial }) => serial),
    wish: ownWish(channel),
    absent: absentSeats(saved),
    declines: declinesPutOut(channel),
    ending: outcome && { kind: outcome.kind, shares: [...outcome.shares] },
  };
}

export function sendStatus(work: Work, to?: Seat): void {
  // What a status names is never mailed to this seat, so it must outlive a reload.
  if (work.draft.isUnstored) save(work, {});
  send(work, holdingsOf(work.draft), to);
}

function lacking<T>(held: BySeat<T> | undefined, known: SeatSet): [Seat, T][] {
  return seatList(without(seatsWith(held ?? []), known)).map((seat) => [seat, held?.[seat] as T]);
}

export function lackedOfStep({ saved }: Channel, status: Holdings): Message[] {
  const { epoch, turn } = status;
  const messages: Message[] = [];
  if (saved.firm?.turn === turn) {
    // Resignations go first, since an abstention is valid only beside one.
    const inputs = lacking(saved.inputs, status.inputs).sort(
      ([, first], [, second]) => Number(isResignation(second)) - Number(isResignation(first)),
    );
    for (const [seat, given] of inputs) {
      const signature = given.signature ?? saved.next?.signatures[seat];
      if (signature)
        messages.push({
          type: 'input',
          epoch,
          turn,
          seat,
          input: given.input,
          proof: given.proof,
          signature,
        });
    }
    for (const [seat, signature] of lacking(saved.resume, status.resumes))
      messages.push({ type: 'resume', epoch, turn, seat, signature });
  }
  // No seat that still signs can be more than one state behind.
  const wanted = [saved.firm, saved.next].find((state) => state?.turn === turn + 1);
  for (const [seat, signature] of lacking(wanted?.signatures, status.signatures))
    messages.push({ type: 'signature', epoch, turn: turn + 1, seat, signature });
  return messages;
}

/** What this seat holds and the sender of the status does not, but for notes. */
export function lackedBy(channel: Channel, status: Holdings): Message[] {
  const { leaves, putOut, puttingOut, firm, result } = channel.saved;
  const messages: Message[] = lacking(leaves, status.leaves).map(([, leave]) => ({
    type: 'leave',
    ...leave,
  }));
  if (putOut && putOut.seats !== status.absent) messages.push({ type: 'put-out', ...putOut });
  if (status.epoch !== (firm?.epoch ?? 0)) return messages;
  messages.push(...lackedOfStep(channel, status));
  if (puttingOut) messages.push({ type: 'put-out', ...puttingOut });
  if (!result) return messages;
  const signed = { ...result.result, shares: [...result.result.shares] };
  for (const [seat, signature] of lacking(result.signatures, status.results))
    messages.push({ type: 'result', seat, result: signed, signature });
  return messages;
}

export function receiveStatus(work: Work, status: Holdings, from: Seat): void {
  const { draft } = work;
  const { saved } = draft;
  draft.heard = withSeat(draft.heard, from, status);
  if (has(status.leaves, draft.seat) && has(playingSeats(draft.match, draft.position), from))
    draft.leaveHeard = true;
  if (status.resigning) draft.resigning = union(draft.resigning, only(from));
  if (status.round > saved.offer.round && status.round <= MAX_OFFER_ROUND) startRound(work, status.round);
  if (status.ending) hearEnding(work, status.ending, from);
  const { notes: held } = status;
  if (held && saved.notes.some(({ serial }, seat) => seat !== from && serial > held[seat]))
    work.outbox.effects.push({ type: 'lacks-notes', seat: from, held });
  for (const message of lackedBy(draft, status)) send(work, message, from);
}
