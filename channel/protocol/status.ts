import { outSeats } from '../../src/engine/steps.ts';
import type { Played, Position, SeatSet } from '../../src/index.ts';
import { countSeats, everyone, has, NOBODY, only, seatsWith, sharesOf, without } from '../../src/index.ts';
import type { Ending, OfferKind, Phase } from '../model/ending.ts';
import type { Channel } from './channel.ts';
import {
  forcedPlay,
  isFinished,
  isOffChain,
  isOut,
  missingInputs,
  missingOffChain,
  missingResults,
  missingResumes,
} from './facts.ts';
import { isHoldingInput } from './resuming.ts';
import type { Saved } from './saved.ts';

/** What the protocol knows, for people and bots. */
export interface ChannelStatus {
  readonly phase: Phase;
  readonly epoch: number;
  /** The latest firm state. */
  readonly turn: number;
  readonly position: Position;
  /** The step that this seat has signed and others have not yet. */
  readonly pending?: Played;
  /** Whose input, signature, stake or consent is missing. */
  readonly waitingFor: SeatSet;
  readonly waitingOn?: 'input' | 'signature' | 'stake' | 'result' | 'resume';
  readonly out: SeatSet;
  /** This seat is out, and the others need nothing more from it. */
  readonly released: boolean;
  readonly offer?: { readonly kind: OfferKind; readonly seats: SeatSet };
  readonly canAbort: boolean;
  readonly canClaim: boolean;
  readonly resigning: boolean;
  readonly claiming: boolean;
  /** Seconds left to fund, refute or move, by the chain's clock when it was last read. */
  readonly secondsLeft?: number;
  readonly ending?: Ending;
  readonly closing?: Saved['closing'];
  /** Wei that the adjudicator still holds for this seat after a failed transfer. */
  readonly owed: bigint;
}

export function isClosed(channel: Channel): boolean {
  if (channel.match.terms.chainId !== 0) return channel.saved.closing !== undefined;
  return isFinished(channel) || missingResults(channel) === NOBODY;
}

export function canClaim(channel: Channel): boolean {
  const { match, saved, seat } = channel;
  if (match.terms.chainId === 0 || !saved.funded || saved.disputed || saved.closing || saved.claiming)
    return false;
  return (
    saved.firm !== undefined && !isOut(channel) && without(missingOffChain(channel), only(seat)) !== NOBODY
  );
}

function phaseOf(channel: Channel): Phase {
  const { saved } = channel;
  if (isClosed(channel)) return 'closed';
  if (isOut(channel)) return 'out';
  if (saved.disputed) return forcedPlay(channel) ? 'forced' : 'refuting';
  if (!saved.firm) return 'opening';
  if (!saved.funded) return 'funding';
  return saved.result ? 'ending' : 'playing';
}

function endingOf(channel: Channel): Ending | undefined {
  const { match, position, saved } = channel;
  const { closing } = saved;
  if (closing?.kind === 'expired') return { kind: 'expired', shares: match.terms.seats.map(() => 0) };
  if (closing?.kind === 'abandoned') return { kind: 'abandoned', shares: closing.shares };
  const byRules = isFinished(channel) ? sharesOf(match.game, position) : undefined;
  const shares = closing?.shares ?? saved.result?.result.shares ?? byRules;
  if (!shares) return undefined;
  if (shares.join() === byRules?.join() || closing?.kind === 'adjudicated' || isOut(channel)) {
    return { kind: position.forfeited === NOBODY ? 'rules' : 'forfeit', shares };
  }
  if (countSeats(seatsWith(shares)) === 1) return { kind: 'forfeit', shares };
  return { kind: saved.begun ? 'agreed' : 'abort', shares };
}

function waitingOf(
  channel: Channel,
  phase: Phase,
): Pick<ChannelStatus, 'waitingFor' | 'waitingOn' | 'secondsLeft'> {
  const { match, saved, chain } = channel;
  const left = (deadline: number | undefined): number | undefined =>
    chain && deadline !== undefined ? Math.max(0, deadline - chain.now) : undefined;
  switch (phase) {
    case 'funding': {
      const waitingFor = without(everyone(match.terms.seats.length), chain?.paid ?? NOBODY);
      return { waitingFor, waitingOn: 'stake', secondsLeft: left(match.terms.fundingDeadline) };
    }
    case 'refuting':
      return { waitingFor: NOBODY, secondsLeft: left(chain?.dispute?.refuteEnds) };
    case 'forced': {
      const secondsLeft = left(chain?.dispute?.moveEnds);
      if (isHoldingInput(channel))
        return { waitingFor: missingResumes(channel), waitingOn: 'resume', secondsLeft };
      return { waitingFor: missingInputs(channel), waitingOn: 'input', secondsLeft };
    }
    case 'ending':
      return { waitingFor: missingResults(channel), waitingOn: 'result' };
    case 'opening':
    case 'playing':
      return { waitingFor: missingOffChain(channel), waitingOn: saved.next ? 'signature' : 'input' };
    default:
      return { waitingFor: NOBODY };
  }
}

export function statusOf(channel: Channel): ChannelStatus {
  const { match, saved, seat, position, offer } = channel;
  const phase = phaseOf(channel);
  const { waitingFor, waitingOn, secondsLeft } = waitingOf(channel, phase);
  return {
    phase,
    epoch: saved.firm?.epoch ?? 0,
    turn: saved.firm?.turn ?? 0,
    position,
    pending: isOffChain(channel) ? channel.pending : undefined,
    waitingFor,
    waitingOn,
    secondsLeft,
    out: outSeats(match.game, position),
    released:
      phase === 'out' &&
      (channel.leaveHeard || has(saved.excused, seat) || forcedPlay(channel) !== undefined),
    offer:
      phase === 'playing' && offer.seats !== NOBODY
        ? { kind: saved.begun ? 'draw' : 'abort', seats: offer.seats }
        : undefined,
    canAbort: phase === 'playing' && !saved.begun,
    canClaim: canClaim(channel),
    resigning: saved.resigning,
    claiming: saved.claiming,
    ending: endingOf(channel),
    closing: saved.closing,
    owed: channel.chain?.owed[seat] ?? 0n,
  };
}
