// What follows from a channel's state. Nothing here changes it.

import { awaitedSeats, isOver, outSeats } from '../../src/engine/steps.ts';
import {
  everyone,
  has,
  NOBODY,
  type Position,
  type SeatSet,
  seatsWith,
  union,
  without,
} from '../../src/index.ts';
import type { Dispute, Evidence, GivenInput } from '../model/chain-port.ts';
import type { BySeat, Leave, Result } from '../model/statements.ts';
import { absentSeats, dueToForfeit } from './absence.ts';
import type { Channel } from './channel.ts';
import { bareInput, isResignation } from './inputs.ts';
import type { Match } from './match.ts';
import type { Saved, SignedState } from './saved.ts';

type Absences = Pick<Saved, 'leaves' | 'excused'>;

export function playingSeats({ game }: Match, position: Position): SeatSet {
  return without(everyone(position.seats), outSeats(game, position));
}

function leavesBefore(leaves: BySeat<Leave>, turn: number): BySeat<Leave> {
  return leaves.map((leave) => (leave && leave.turn < turn ? leave : undefined));
}

/** The seats whose signature makes the state at this turn co-signed. */
export function stateSigners({ terms }: Match, { leaves, excused }: Absences, turn: number): SeatSet {
  return without(everyone(terms.seats.length), union(excused, seatsWith(leavesBefore(leaves, turn))));
}

/** The seats whose signature a Result needs. A seat that is out consents only to getting nothing. */
export function resultSigners({ terms }: Match, { leaves, excused }: Absences, { shares }: Result): SeatSet {
  return union(without(everyone(terms.seats.length), union(excused, seatsWith(leaves))), seatsWith(shares));
}

export function missingResults({ match, saved }: Channel): SeatSet {
  if (!saved.result) return everyone(match.terms.seats.length);
  return without(resultSigners(match, saved, saved.result.result), seatsWith(saved.result.signatures));
}

export function missingResumes({ match, position, saved }: Channel): SeatSet {
  return without(playingSeats(match, position), seatsWith(saved.resume ?? []));
}

export function missingPutOuts({ position, saved: { puttingOut } }: Channel): SeatSet {
  return puttingOut
    ? without(everyone(position.seats), union(puttingOut.seats, seatsWith(puttingOut.signatures)))
    : NOBODY;
}

export function evidenceOf(
  { epoch, turn, state, signatures }: Omit<SignedState, 'hash'>,
  leaves: BySeat<Leave>,
): Evidence {
  return { epoch, turn, state, signatures, leaves: leavesBefore(leaves, turn) };
}

export function isFinished({ match, saved, position }: Channel): boolean {
  return saved.firm !== undefined && isOver(match.game, position);
}

export function isOut(channel: Channel): boolean {
  const { match, position, saved, seat } = channel;
  return !has(without(playingSeats(match, position), absentSeats(saved)), seat) && !isFinished(channel);
}

/** Whether this seat may sign and send steps off chain. */
export function isOffChain({ saved, seat }: Channel): boolean {
  if (saved.puttingOut || has(absentSeats(saved), seat)) return false;
  return saved.firm !== undefined && saved.funded && !saved.disputed && !saved.result && !saved.closing;
}

/** The open dispute, once nothing can refute it. Its state is then the firm one. */
export function forcedPlay({ chain, saved }: Channel): Dispute | undefined {
  const dispute = chain?.dispute;
  return dispute && !saved.closing && !chain.closing && chain.now >= dispute.refuteEnds ? dispute : undefined;
}

/** Whether a payout, or the end of a dispute, is in a block that a reorganisation could still undo. */
export function awaitsFinality({ chain, saved }: Channel): boolean {
  if (!chain || chain.isFinal || saved.closing) return false;
  return chain.closing !== undefined || (saved.disputed && !chain.dispute);
}

/** The inputs given so far to the current step, wherever it is being taken. */
function givenInputs(channel: Channel): BySeat<GivenInput> {
  return forcedPlay(channel)?.inputs ?? channel.saved.inputs;
}

export function missingInputs(channel: Channel): SeatSet {
  return without(awaitedSeats(channel.match.game, channel.position), seatsWith(givenInputs(channel)));
}

/** Whether this seat has yet to give an input that it may give now. */
export function owesInput(channel: Channel): boolean {
  const dispute = forcedPlay(channel);
  const isOpen = dispute ? (channel.chain?.now ?? 0) < dispute.moveEnds : isOffChain(channel);
  return isOpen && has(missingInputs(channel), channel.seat) && dueToForfeit(channel) === NOBODY;
}

/** The input that this seat gives without being asked again. */
export function readyInput(channel: Channel): GivenInput | undefined {
  const { match, saved } = channel;
  if (saved.resigning) return bareInput(match.game, 'resign');
  if (givenInputs(channel).some(isResignation)) return bareInput(match.game, 'abstain');
  return saved.answer;
}

/** Whether the protocol is waiting for an `act` event. */
export function needsAct(channel: Channel): boolean {
  return owesInput(channel) && readyInput(channel) === undefined;
}

/** Whose input or signature the step off chain lacks. */
export function missingOffChain(channel: Channel): SeatSet {
  const { match, saved } = channel;
  if (saved.puttingOut) return missingPutOuts(channel);
  if (saved.result) return missingResults(channel);
  if (saved.next)
    return without(stateSigners(match, saved, saved.next.turn), seatsWith(saved.next.signatures));
  return saved.firm ? missingInputs(channel) : NOBODY;
}
