// Which transaction the channel calls for now. It is worked out afresh from each reading of the chain.
import { everyone, has, NOBODY, only, type SeatSet, seatList, seatsWith, without } from '../../src/index.ts';
import type { Call, ChainView, Dispute } from '../model/chain-port.ts';
import type { Channel } from './channel.ts';
import {
  evidenceOf,
  forcedPlay,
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
import { isHoldingInput } from './resuming.ts';
import type { SignedState } from './saved.ts';

/** Seconds that each seat leaves to the one before it, so that one transaction is sent and not several. */
const SENDER_GAP = 8;
/** Seconds to wait for the others to sign a Result before going to the chain without them. */
const RESULT_PATIENCE = 20;

function secondsWaited({ chain, waitingSince }: Channel): number {
  return chain && waitingSince !== undefined ? chain.now - waitingSince : 0;
}

function isSender(channel: Channel, candidates: SeatSet): boolean {
  const order = seatList(candidates);
  const place = has(candidates, channel.seat) ? order.indexOf(channel.seat) : order.length;
  return secondsWaited(channel) >= place * SENDER_GAP;
}

function fundingCall({ match, saved, seat }: Channel, view: ChainView): Call | undefined {
  const isPaid = has(view.paid, seat);
  if (view.now >= match.terms.fundingDeadline) return isPaid ? { call: 'refund', seat } : undefined;
  // Without the co-signed opening, a stake could never be disputed back.
  return saved.firm && !isPaid ? { call: 'deposit', seat } : undefined;
}

function forcedCall(channel: Channel, view: ChainView, dispute: Dispute): Call | undefined {
  const { match, position, saved, seat } = channel;
  const at = { epoch: view.epoch, turn: dispute.turn, state: dispute.state };
  const missing = missingInputs(channel);
  if (missing === NOBODY) return { call: 'advance', ...at, inputs: dispute.inputs };
  if (view.now >= dispute.moveEnds) return { call: 'timeout', ...at };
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

function wantsDispute(channel: Channel, firm: SignedState, view: ChainView): boolean {
  const { saved, seat, patience } = channel;
  if (view.dispute) return refutes(firm, view);
  if (saved.claiming) return true;
  // Only a seat that gets something is in a hurry to pay for a dispute.
  if (saved.result?.result.shares[seat] && secondsWaited(channel) >= RESULT_PATIENCE) return true;
  return secondsWaited(channel) >= patience && without(missingOffChain(channel), only(seat)) !== NOBODY;
}

/** The calls to try, in order, until one is mined. */
export function dueCalls(channel: Channel): Call[] {
  const { chain: view, match, saved, seat } = channel;
  if (!view) return [];
  if (saved.closing) return view.owed[seat] > 0n ? [{ call: 'withdraw', seat }] : [];
  const calls: (Call | undefined)[] = [];
  const dispute = forcedPlay(channel);
  // The reading counts here and not `saved.funded`, since a reorganisation can take a deposit out again.
  if (view.paid !== everyone(match.terms.seats.length)) calls.push(fundingCall(channel, view));
  else if (isOut(channel)) return [];
  else if (dispute) {
    calls.push(forcedCall(channel, view, dispute));
    if (view.now >= dispute.abandonAt) calls.push({ call: 'abandon' });
  } else if (saved.firm) {
    const { result, leaves, firm } = saved;
    const isAgreed = result !== undefined && missingResults(channel) === NOBODY;
    if (isAgreed && (view.dispute || isSender(channel, seatsWith(result.result.shares))))
      calls.push({ call: 'settle', ...result, leaves });
    if ((view.dispute || !isAgreed) && wantsDispute(channel, firm, view))
      calls.push({ call: 'dispute', ...evidenceOf(firm, leaves) });
  }
  return calls.filter((call) => call !== undefined);
}
