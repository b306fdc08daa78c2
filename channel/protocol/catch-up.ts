// Messages get lost. Each seat says what it holds, and every other passes on what it lacks.
import {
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
import type { BySeat } from '../model/statements.ts';
import { send, type Work } from './draft.ts';
import { playingSeats } from './facts.ts';
import { isResignation } from './inputs.ts';
import type { MessageOf } from './messages.ts';
import { MAX_OFFER_ROUND } from './offers.ts';

export function sendStatus(work: Work, to?: Seat): void {
  const { saved, offer } = work.draft;
  const status: MessageOf<'status'> = {
    type: 'status',
    epoch: saved.firm?.epoch ?? 0,
    turn: saved.firm?.turn ?? -1,
    inputs: seatsWith(saved.inputs),
    signatures: seatsWith(saved.next?.signatures ?? []),
    leaves: seatsWith(saved.leaves),
    results: seatsWith(saved.result?.signatures ?? []),
    resumes: seatsWith(saved.resume ?? []),
    round: Math.min(offer.round, MAX_OFFER_ROUND),
    resigning: saved.resigning,
    notes: saved.notes.map(({ serial }) => serial),
  };
  send(work, status, to);
}

function lacking<T>(held: BySeat<T> | undefined, known: SeatSet): [Seat, T][] {
  return seatList(without(seatsWith(held ?? []), known)).map((seat) => [seat, held?.[seat] as T]);
}

function passOnStep(work: Work, status: MessageOf<'status'>, to: Seat): void {
  const { saved } = work.draft;
  const { epoch, turn } = status;
  if (saved.firm?.turn === turn) {
    // Resignations go first, since an abstention is valid only beside one.
    const inputs = lacking(saved.inputs, status.inputs).sort(
      ([, first], [, second]) => Number(isResignation(second)) - Number(isResignation(first)),
    );
    for (const [seat, given] of inputs) {
      const signature = given.signature ?? saved.next?.signatures[seat];
      if (signature)
        send(
          work,
          { type: 'input', epoch, turn, seat, input: given.input, proof: given.proof, signature },
          to,
        );
    }
    for (const [seat, signature] of lacking(saved.resume, status.resumes))
      send(work, { type: 'resume', epoch, turn, seat, signature }, to);
  }
  // No seat that still signs can be more than one state behind.
  const wanted = [saved.firm, saved.next].find((state) => state?.turn === turn + 1);
  for (const [seat, signature] of lacking(wanted?.signatures, status.signatures)) {
    send(work, { type: 'signature', epoch, turn: turn + 1, seat, signature }, to);
  }
}

export function receiveStatus(work: Work, status: MessageOf<'status'>, from: Seat): void {
  const { draft } = work;
  const { saved } = draft;
  if (has(status.leaves, draft.seat) && has(playingSeats(draft.match, draft.position), from))
    draft.leaveHeard = true;
  if (status.resigning) draft.resigning = union(draft.resigning, only(from));
  if (status.round > draft.offer.round && status.round <= MAX_OFFER_ROUND)
    draft.offer = { round: status.round, seats: NOBODY };
  for (const [, leave] of lacking(saved.leaves, status.leaves)) send(work, { type: 'leave', ...leave }, from);
  const { notes: held } = status;
  if (held && saved.notes.some(({ serial }, seat) => seat !== from && serial > held[seat]))
    work.outbox.effects.push({ type: 'lacks-notes', seat: from, held });
  if (status.epoch !== (saved.firm?.epoch ?? 0)) return;
  passOnStep(work, status, from);
  if (!saved.result) return;
  const result = { ...saved.result.result, shares: [...saved.result.result.shares] };
  for (const [seat, signature] of lacking(saved.result.signatures, status.results)) {
    send(work, { type: 'result', seat, result, signature }, from);
  }
}
