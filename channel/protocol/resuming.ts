// Going back off chain from forced play.
import { has, NOBODY, only, seatList, without } from '../../src/index.ts';
import { resumeDigest } from '../model/digests.ts';
import type { Channel } from './channel.ts';
import { EARLY, hold, type Objection, save, send, type Work, withSeat } from './draft.ts';
import { forcedPlay, isFinished, missingInputs, missingResumes, playingSeats } from './facts.ts';
import type { MessageOf } from './messages.ts';
import { type Asking, isAccountSigned, signAccount } from './queries.ts';
import type { SignedState } from './saved.ts';

function digestOf({ match }: Channel, { epoch, turn, hash }: SignedState): Uint8Array {
  return resumeDigest(match.terms, match.id, { epoch, turn, stateHash: hash });
}

/** Seconds. Seats that are connected sign at once, and a player who has moved should be free to go. */
const RESUME_PATIENCE = 60;

const nowOf = ({ chain }: Channel): number => chain?.now ?? 0;

/** When an input must stop waiting for a Resume signed now: never in the second half of the move window. */
function holdLimit(channel: Channel): number {
  const halfway = (forcedPlay(channel)?.moveEnds ?? 0) - channel.match.terms.moveWindow / 2;
  return Math.min(halfway, nowOf(channel) + RESUME_PATIENCE);
}

/** A seat whose input is on chain signs no Resume for that step, so nobody waits for it. */
export function isHoldingInput(channel: Channel): boolean {
  if (channel.saved.resume === undefined || nowOf(channel) >= channel.holdEnds) return false;
  return !seatList(missingResumes(channel)).some((seat) => forcedPlay(channel)?.inputs[seat]);
}

function isWilling(channel: Channel): boolean {
  const { match, position, seat, present, chain } = channel;
  const dispute = forcedPlay(channel);
  // Without a move on chain first, a seat could stall for ever by disputing and resuming.
  if (
    !dispute?.moved ||
    !chain ||
    chain.now >= dispute.moveEnds ||
    dispute.inputs[seat] ||
    isFinished(channel)
  )
    return false;
  const playing = playingSeats(match, position);
  if (!has(playing, seat) || without(without(playing, only(seat)), present) !== NOBODY) return false;
  return chain.now < holdLimit(channel) || !has(missingInputs(channel), seat);
}

function* signResume(work: Work, firm: SignedState): Asking<void> {
  const { draft } = work;
  const { seat, resumeRetry } = draft;
  const signature = yield* signAccount(digestOf(draft, firm));
  save(work, { resume: withSeat([], seat, signature) });
  draft.holdEnds = holdLimit(draft);
  draft.resumeRetry = { turn: firm.turn + resumeRetry.gap, gap: 2 * resumeRetry.gap };
  send(work, { type: 'resume', epoch: firm.epoch, turn: firm.turn, seat, signature });
}

export function* receiveResume(
  work: Work,
  { epoch, turn, seat, signature }: MessageOf<'resume'>,
): Asking<Objection> {
  const { draft } = work;
  const { firm, resume } = draft.saved;
  if (!firm || epoch > firm.epoch || (epoch === firm.epoch && turn > firm.turn)) return EARLY;
  if (epoch < firm.epoch || turn < firm.turn || resume?.[seat]) return 'replayed';
  if (!resume && !isWilling(draft)) return 'not-resuming';
  if (!(yield* isAccountSigned(seat, digestOf(draft, firm), signature))) return 'bad-signature';
  if (!resume) yield* signResume(work, firm);
  hold(work, { resume: withSeat(draft.saved.resume ?? [], seat, signature) });
  draft.waitingSince = undefined;
  return undefined;
}

/** Offers to resume where that could succeed. Returns whether it did. */
export function* continueResuming(work: Work): Asking<boolean> {
  const { draft } = work;
  const { firm, resume } = draft.saved;
  if (!firm || resume || firm.turn < draft.resumeRetry.turn || !isWilling(draft)) return false;
  yield* signResume(work, firm);
  return true;
}
