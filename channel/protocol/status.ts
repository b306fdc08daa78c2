import { awaitedSeats, outSeats, type StepKind, stepKind } from '../../src/engine/steps.ts';
import type { Played, Position, SeatSet } from '../../src/index.ts';
import { everyone, has, NOBODY, only, union, without } from '../../src/index.ts';
import type { Dispute } from '../model/chain-port.ts';
import type { Ending, Forfeit, OfferKind, Outcome, Phase } from '../model/ending.ts';
import { absentSeats, ownWish, usesChain } from './absence.ts';
import type { Channel } from './channel.ts';
import { hasConceded, isWrittenOff } from './conceding.ts';
import { dueCalls } from './due-calls.ts';
import { whyNotResign } from './ending.ts';
import {
  awaitsFinality,
  forcedPlay,
  isFinished,
  isOffChain,
  isOut,
  missingInputs,
  missingOffChain,
  missingResults,
  missingResumes,
  readyInput,
} from './facts.ts';
import { unheardSeats } from './letters.ts';
import { mayOffer } from './offers.ts';
import { expectedOutcome, finalOutcome } from './outcome.ts';
import { canPutOut, wishers } from './putting-out.ts';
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
  readonly waitingOn?: 'input' | 'signature' | 'stake' | 'result' | 'resume' | 'finality';
  readonly out: SeatSet;
  /** This seat is out, and the others need nothing more from it. */
  readonly released: boolean;
  readonly offer?: { readonly kind: OfferKind; readonly seats: SeatSet };
  readonly canOffer: boolean;
  readonly canAbort: boolean;
  readonly canClaim: boolean;
  readonly canPutOut: boolean;
  /** The seats that this one would play on without, and all seats that have such a wish. */
  readonly wish: SeatSet;
  readonly wishers: SeatSet;
  /** Seats that were put out, and have not forfeited in `position`. */
  readonly putOut: SeatSet;
  /** False in a game with no chain, and once a seat is put out. */
  readonly usesChain: boolean;
  /** The seats that are not known to hold all that they need of this one. */
  readonly unheard: SeatSet;
  /** Grows with all that this seat signs and is bound by. */
  readonly signings: number;
  readonly canResign: boolean;
  readonly resigning: boolean;
  /** The seats still playing that are known to have resigned, this one too. */
  readonly resigned: SeatSet;
  /** This seat has resigned or is out, and has nothing left to win or lose. */
  readonly hasConceded: boolean;
  /** It has conceded, and the game can't end in its favour first, or has not in a very long time. */
  readonly isWrittenOff: boolean;
  readonly claiming: boolean;
  /** In a dispute: a transaction of this seat's is due, and not mined yet. */
  readonly isSending: boolean;
  /** What the next step is for. */
  readonly step: StepKind;
  /** Set if the step that led to `position` was a forfeit. */
  readonly forfeit?: Forfeit;
  /** Seats whose stake the adjudicator holds. */
  readonly paid: SeatSet;
  /** The chain's time when it was last read. */
  readonly chainTime?: number;
  /** Seconds left to fund, refute or move, from `chainTime`. */
  readonly secondsLeft?: number;
  readonly dispute?: Pick<Dispute, 'refuteEnds' | 'moveEnds' | 'abandonAt'> & { readonly isOwn: boolean };
  /** An outcome that this seat has signed or seen co-signed, and that is not final. */
  readonly expected?: { readonly outcome: Outcome; readonly unsigned: SeatSet };
  /** Both are set only once nothing can change them. */
  readonly outcome?: Outcome;
  readonly ending?: Ending;
  readonly closing?: Saved['closing'];
  /** Wei that the adjudicator still holds for this seat after a failed transfer. */
  readonly owed: bigint;
}

function isClosed(channel: Channel): boolean {
  return (usesChain(channel) ? channel.saved.closing : finalOutcome(channel)) !== undefined;
}

export function canClaim(channel: Channel): boolean {
  const { saved, seat } = channel;
  if (!usesChain(channel) || !saved.funded || saved.disputed || saved.closing || saved.claiming) return false;
  if (saved.resigning || saved.puttingOut) return false;
  return (
    saved.firm !== undefined && !isOut(channel) && without(missingOffChain(channel), only(seat)) !== NOBODY
  );
}

function phaseOf(channel: Channel): Phase {
  const { saved } = channel;
  if (isClosed(channel)) return 'closed';
  if (isOut(channel)) return 'out';
  if (channel.chain?.closing) return 'ending';
  if (saved.disputed) return forcedPlay(channel) ? 'forced' : 'refuting';
  if (!saved.firm) return 'opening';
  if (!saved.funded) return 'funding';
  return saved.result && !saved.puttingOut ? 'ending' : 'playing';
}

/** Whose move the chain will wait for once the refute window ends. This seat's own goes in by itself if it has one. */
function awaitedOnChain(channel: Channel): SeatSet {
  const { match, position, pending, seat } = channel;
  const awaited = without(awaitedSeats(match.game, position), readyInput(channel) ? only(seat) : NOBODY);
  return awaited === NOBODY && pending ? awaitedSeats(match.game, pending.after) : awaited;
}

function waitingOf(
  channel: Channel,
  phase: Phase,
): Pick<ChannelStatus, 'waitingFor' | 'waitingOn' | 'secondsLeft'> {
  const { match, saved, chain } = channel;
  const left = (deadline: number | undefined): number | undefined =>
    chain && deadline !== undefined ? Math.max(0, deadline - chain.now) : undefined;
  if (phase !== 'out' && awaitsFinality(channel)) return { waitingFor: NOBODY, waitingOn: 'finality' };
  switch (phase) {
    case 'funding': {
      const waitingFor = without(everyone(match.terms.seats.length), chain?.paid ?? NOBODY);
      return { waitingFor, waitingOn: 'stake', secondsLeft: left(match.terms.fundingDeadline) };
    }
    case 'refuting':
      return { waitingFor: awaitedOnChain(channel), secondsLeft: left(chain?.dispute?.refuteEnds) };
    case 'forced': {
      const secondsLeft = left(chain?.dispute?.moveEnds);
      if (isHoldingInput(channel))
        return { waitingFor: missingResumes(channel), waitingOn: 'resume', secondsLeft };
      return { waitingFor: missingInputs(channel), waitingOn: 'input', secondsLeft };
    }
    case 'ending':
      return { waitingFor: missingResults(channel), waitingOn: 'result' };
    case 'opening': {
      const secondsLeft = match.terms.stake > 0n ? left(match.terms.fundingDeadline) : undefined;
      return { waitingFor: missingOffChain(channel), waitingOn: 'signature', secondsLeft };
    }
    case 'playing':
      return {
        waitingFor: missingOffChain(channel),
        waitingOn: saved.next || saved.puttingOut ? 'signature' : 'input',
      };
    default:
      return { waitingFor: NOBODY };
  }
}

export function statusOf(channel: Channel): ChannelStatus {
  const { match, saved, seat, position, chain } = channel;
  const { offer } = saved;
  const phase = phaseOf(channel);
  const { waitingFor, waitingOn, secondsLeft } = waitingOf(channel, phase);
  const outByRules = outSeats(match.game, position);
  const out = union(outByRules, absentSeats(saved));
  const outcome = finalOutcome(channel);
  const expected = !outcome && (saved.result || isFinished(channel)) ? expectedOutcome(channel) : undefined;
  const dispute = saved.disputed && !saved.closing && !chain?.closing ? chain?.dispute : undefined;
  return {
    phase,
    epoch: saved.firm?.epoch ?? 0,
    turn: saved.firm?.turn ?? 0,
    position,
    pending: isOffChain(channel) ? channel.pending : undefined,
    waitingFor,
    waitingOn,
    secondsLeft,
    out,
    released:
      phase === 'out' &&
      (channel.leaveHeard || has(saved.excused, seat) || forcedPlay(channel) !== undefined),
    offer:
      phase === 'playing' && offer.seats !== NOBODY
        ? { kind: saved.begun ? 'draw' : 'abort', seats: offer.seats }
        : undefined,
    canOffer: mayOffer(channel),
    canAbort: mayOffer(channel) && !saved.begun,
    canClaim: canClaim(channel),
    canPutOut: canPutOut(channel),
    wish: ownWish(channel),
    wishers: wishers(channel),
    putOut: without(out, outByRules),
    usesChain: usesChain(channel),
    unheard: unheardSeats(channel),
    signings: saved.signings,
    canResign: !saved.resigning && !whyNotResign(channel),
    resigning: saved.resigning,
    claiming: saved.claiming,
    isSending: saved.disputed && dueCalls(channel).length > 0,
    resigned: without(union(channel.resigning, saved.resigning ? only(seat) : NOBODY), out),
    hasConceded: hasConceded(channel),
    isWrittenOff: isWrittenOff(channel),
    step: stepKind(match.game, position),
    forfeit: saved.forfeit,
    paid: chain?.paid ?? (saved.funded ? everyone(position.seats) : NOBODY),
    chainTime: chain?.now,
    dispute: dispute && {
      refuteEnds: dispute.refuteEnds,
      moveEnds: dispute.moveEnds,
      abandonAt: dispute.abandonAt,
      isOwn: saved.isClaimant === true,
    },
    expected: expected && { outcome: expected, unsigned: saved.result ? missingResults(channel) : NOBODY },
    outcome,
    ending: outcome && { kind: outcome.kind, shares: outcome.shares },
    closing: saved.closing,
    owed: chain?.owed[seat] ?? 0n,
  };
}
