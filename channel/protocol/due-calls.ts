// Which transaction the channel calls for now. It is worked out afresh from each reading of the chain.
import { awaitedSeats } from '../../src/engine/steps.ts';
import { everyone, has, NOBODY, only, type SeatSet, seatList, seatsWith, without } from '../../src/index.ts';
import type { Call, ChainView, Dispute } from '../model/chain-port.ts';
import { abandonDelay, isLive } from '../model/limits.ts';
import type { Channel } from './channel.ts';
import {
  awaitsFinality,
  evidenceOf,
  forcedPlay,
  isFinished,
  isOut,
  missingInputs,
  missingOffChain,
  missingResults,
  missingResumes,
  owesInput,
  playingSeats,
  readyInput,
} from './facts.ts';
import { circuitOf } from './inputs.ts';
import { keepsShare } from './outcome.ts';
import { isHoldingInput } from './resuming.ts';
import type { SignedState } from './saved.ts';

/** Seconds that each seat leaves to the one before it, so that one transaction is sent and not several. */
const SENDER_GAP = 8;
/** Seconds to wait for the others to sign a Result before going to the chain without them. */
const RESULT_PATIENCE = 20;
const LAST_MOVER_PATIENCE = 60;

function secondsWaited({ chain, waitingSince }: Channel): number {
  return chain && waitingSince !== undefined ? chain.now - waitingSince : 0;
}

function isSender(channel: Channel, candidates: SeatSet, delay = 0): boolean {
  const order = seatList(candidates);
  const place = has(candidates, channel.seat) ? order.indexOf(channel.seat) : order.length;
  return secondsWaited(channel) >= delay + place * SENDER_GAP;
}

/** The step is the last mover's to pay for. The others take it only once that seat has had time to. */
function paysForStep(channel: Channel, { now }: ChainView, { lastMover, moveEnds }: Dispute): boolean {
  const { match, position, seat } = channel;
  // A reload starts the wait again, so a seat that only looks in goes by the window.
  if (lastMover === undefined || lastMover === seat || now >= moveEnds) return true;
  const others = without(playingSeats(match, position), only(lastMover));
  return isSender(channel, others, Math.min(LAST_MOVER_PATIENCE, match.terms.moveWindow / 2));
}

function fundingCall({ match, saved, seat }: Channel, view: ChainView): Call | undefined {
  const isPaid = has(view.paid, seat);
  if (view.now >= match.terms.fundingDeadline) return isPaid ? { call: 'refund', seat } : undefined;
  // Without the co-signed opening, a stake could never be disputed back.
  return saved.firm && !isPaid ? { call: 'deposit', seat } : undefined;
}

/** A timeout is a claim, so a seat that has resigned sends none. Nor does a late seat, where it would hand over a pot. */
function mayTimeOut({ match, position, saved, seat }: Channel, late: SeatSet): boolean {
  if (saved.resigning) return false;
  return !has(late, seat) || late === playingSeats(match, position) || match.terms.stake === 0n;
}

function forcedCall(channel: Channel, view: ChainView, dispute: Dispute): Call | undefined {
  const { match, position, saved, seat } = channel;
  const at = { epoch: view.epoch, turn: dispute.turn, state: dispute.state };
  const missing = missingInputs(channel);
  if (missing === NOBODY)
    return paysForStep(channel, view, dispute)
      ? { call: 'advance', ...at, inputs: dispute.inputs }
      : undefined;
  if (view.now >= dispute.moveEnds)
    return mayTimeOut(channel, missing) ? { call: 'timeout', ...at } : undefined;
  const ready = !isHoldingInput(channel) && owesInput(channel) && readyInput(channel);
  if (ready)
    return {
      call: 'play',
      ...at,
      seat,
      last: missing === only(seat),
      ...ready,
      circuit: circuitOf(match, position, seat, ready),
    };
  const canResume =
    saved.resume && missingResumes(channel) === NOBODY && isSender(channel, playingSeats(match, position));
  return canResume ? { call: 'resume', ...at, signatures: saved.resume } : undefined;
}

/** A seat that has left the game asks for its stake back only where the rules would have left it a share. */
function abandonCall(channel: Channel, view: ChainView, dispute: Dispute): Call | undefined {
  if (view.now < dispute.abandonAt) return undefined;
  const hasLeft = channel.saved.resigning || isOut(channel);
  return !hasLeft || keepsShare(channel) ? { call: 'abandon' } : undefined;
}

/** Undefined until a Result is whole. */
function settleCall(channel: Channel): Call | undefined {
  const { result, leaves } = channel.saved;
  return result && missingResults(channel) === NOBODY ? { call: 'settle', ...result, leaves } : undefined;
}

/** Whether a state can still replace the one in an open dispute. */
export function refutes({ epoch, turn }: Pick<SignedState, 'epoch' | 'turn'>, view: ChainView): boolean {
  const { dispute, closing, now } = view;
  return (
    dispute !== undefined &&
    !closing &&
    epoch === view.epoch &&
    turn > dispute.turn &&
    now < dispute.refuteEnds
  );
}

/**
 * A seat that has resigned goes to the chain only for what `forfeit` leaves it: at once where it needs no other
 * seat's move, and otherwise only once the others have been gone so long that the stakes can only be returned.
 */
function collectsAfterResigning(channel: Channel, view: ChainView): boolean {
  const { match, position, saved, seat } = channel;
  if (!keepsShare(channel)) return false;
  if (awaitedSeats(match.game, position) === only(seat)) return secondsWaited(channel) >= RESULT_PATIENCE;
  return view.now >= (saved.resignedAt ?? view.now) + abandonDelay(match.terms);
}

/** Whether this seat would open a dispute now, if none were open. */
export function wantsDispute(channel: Channel, view: ChainView): boolean {
  const { match, saved, seat, patience } = channel;
  const isFinal = isFinished(channel);
  if (saved.resigning && !isFinal) return collectsAfterResigning(channel, view);
  if (saved.claiming) return true;
  const waited = secondsWaited(channel);
  // A dispute pays a finished game at once. Over a draw it would start a clock, which only a live stake calls for.
  const isUrgent =
    isFinal || missingResults(channel) === NOBODY || (match.terms.stake > 0n && isLive(match.terms));
  // A seat that gets something is in the greater hurry to pay for a dispute. One that lost wants its gas back.
  if (isUrgent && saved.result?.result.shares[seat] && waited >= RESULT_PATIENCE) return true;
  if (isFinal && match.terms.stake > 0n && waited >= 2 * RESULT_PATIENCE) return true;
  return waited >= patience && without(missingOffChain(channel), only(seat)) !== NOBODY;
}

/** The calls to try, in order, until one is mined. */
export function dueCalls(channel: Channel): Call[] {
  const { chain: view, unfollowed, match, saved, seat } = channel;
  // The put-out may come to nothing, and then the dispute must hold this seat's state.
  if (unfollowed && saved.firm && refutes(saved.firm, unfollowed))
    return [{ call: 'dispute', ...evidenceOf(saved.firm, saved.leaves) }];
  if (!view) return [];
  if (saved.closing || view.closing) return view.owed[seat] > 0n ? [{ call: 'withdraw', seat }] : [];
  const calls: (Call | undefined)[] = [];
  const dispute = forcedPlay(channel);
  // The reading counts here and not `saved.funded`, since a reorganisation can take a deposit out again.
  if (view.paid !== everyone(match.terms.seats.length)) calls.push(fundingCall(channel, view));
  else if (awaitsFinality(channel)) return [];
  else if (isOut(channel) && dispute) calls.push(abandonCall(channel, view, dispute));
  // With no stake it may have taken a Result as final, which the others lack and a dispute would undo.
  else if (isOut(channel)) calls.push(view.dispute && saved.outcome && settleCall(channel));
  else if (dispute) calls.push(forcedCall(channel, view, dispute), abandonCall(channel, view, dispute));
  else if (saved.firm) {
    const { result, leaves, firm } = saved;
    const agreed = settleCall(channel);
    const settles = agreed && (view.dispute || isSender(channel, seatsWith(result?.result.shares ?? [])));
    if (settles) calls.push(agreed);
    // A Result that the chain keeps refusing must not hold the stakes for good, so a dispute stands behind it.
    if (view.dispute ? refutes(firm, view) : (settles || !agreed) && wantsDispute(channel, view))
      calls.push({ call: 'dispute', ...evidenceOf(firm, leaves) });
  }
  return calls.filter((call) => call !== undefined);
}
