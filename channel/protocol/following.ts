// Brings a channel into line with what the chain holds.

import { equalBytes } from '@noble/ciphers/utils.js';
import type { Hex } from 'viem';
import { decode, everyone, has, NOBODY, only, type Played, union } from '../../src/index.ts';
import type { ChainStep, ChainView } from '../model/chain-port.ts';
import type { Result } from '../model/statements.ts';
import { usesChain } from './absence.ts';
import type { Channel } from './channel.ts';
import { FIRST_RESUME } from './channel.ts';
import { becomeFirm } from './cosigning.ts';
import { record, save, type Work } from './draft.ts';
import { wantsDispute } from './due-calls.ts';
import { forcedPlay, isOut, playingSeats } from './facts.ts';
import { playInputs, unsignedState } from './inputs.ts';
import type { StepEntry } from './log.ts';
import { finalOutcome } from './outcome.ts';
import type { SignedState } from './saved.ts';

type Held = Pick<SignedState, 'epoch' | 'turn' | 'state'>;

function isAt(own: SignedState | undefined, { turn, state }: Held): boolean {
  return own?.turn === turn && equalBytes(own.state, state);
}

/** Makes firm a state that the chain holds and that nothing can refute. */
function adopt(work: Work, held: Held, transaction: Hex): void {
  const { draft } = work;
  const { match, saved } = draft;
  if (isAt(saved.firm, held)) return;
  const { epoch, turn, state } = held;
  const position = decode(match.game.position, state);
  // Either the state that this seat signed last, or an old one that it was not there to refute.
  const entry: StepEntry | undefined = isAt(saved.next, held)
    ? { type: 'step', epoch, turn, state, inputs: saved.inputs, signatures: [], transaction }
    : undefined;
  becomeFirm(work, unsignedState(epoch, turn, state), position, entry, draft.pending);
  const playing = playingSeats(match, position);
  save(work, { leaves: saved.leaves.map((leave, seat) => (has(playing, seat) ? undefined : leave)) });
}

/** The chain's state binds whatever the rules say here, so a throw only costs the step's description. */
function replayed({ match, position }: Channel, { inputs, timedOut }: ChainStep): Played | undefined {
  try {
    return playInputs(match.game, position, inputs, timedOut);
  } catch {
    return undefined;
  }
}

function followStep(work: Work, step: ChainStep): void {
  const { draft } = work;
  const { epoch, after: state, inputs, timedOut, transaction } = step;
  adopt(work, { epoch, turn: step.turn, state: step.before }, transaction);
  const played = replayed(draft, step);
  const turn = step.turn + 1;
  const entry: StepEntry = {
    type: 'step',
    epoch,
    turn,
    state,
    inputs,
    signatures: [],
    timedOut,
    transaction,
  };
  becomeFirm(
    work,
    unsignedState(epoch, turn, state),
    decode(draft.match.game.position, state),
    entry,
    played,
  );
  if (played && played.forfeited !== NOBODY) draft.resumeRetry = FIRST_RESUME;
}

function followResume(work: Work, view: ChainView): void {
  const { draft } = work;
  if (!view.resumed || view.epoch <= (draft.saved.firm?.epoch ?? 0)) return;
  const { turn, state, transaction, out } = view.resumed;
  // A state that puts this seat out can be raised and resumed from before the seat has seen it co-signed.
  adopt(work, { epoch: view.epoch - 1, turn, state }, transaction);
  const firm = unsignedState(view.epoch, turn, state);
  // An input already given for this state is given again, so that a seat never shows two.
  const { answer } = draft.saved;
  becomeFirm(work, firm, decode(draft.match.game.position, state));
  save(work, { answer, excused: out });
  draft.resumeRetry = FIRST_RESUME;
}

/** A reorganisation can take a Resume out again. Until it is final, nothing is signed in its epoch. */
function undoResume(work: Work, view: ChainView): void {
  const { saved, position } = work.draft;
  const { firm, next, inputs, answer } = saved;
  // A seat that has played on is looking at a node that lags.
  if (!firm || view.epoch >= firm.epoch || firm.signatures.length > 0 || next || inputs.length > 0) return;
  becomeFirm(work, unsignedState(view.epoch, firm.turn, firm.state), position);
  save(work, { answer, excused: view.resumed?.out ?? NOBODY });
}

/** Whether the game has gone back off chain without this seat, which is out. */
function isLeftBehind({ draft }: Work, epoch: number): boolean {
  return epoch > (draft.saved.firm?.epoch ?? 0) && isOut(draft);
}

/** A Result can't be settled once a refute window of its epoch has run out. */
function isVoid({ epoch }: Result, view: ChainView): boolean {
  if (view.epoch !== epoch) return view.epoch > epoch;
  if (view.closing) return view.closing.kind !== 'settled';
  return view.dispute !== undefined && view.now >= view.dispute.refuteEnds;
}

/** A seat that has left signs no later state, and those can be any bytes. So its log ends where it left. */
function followGame(work: Work, view: ChainView): void {
  const { draft } = work;
  const { saved, seat } = draft;
  undoResume(work, view);
  if (saved.result && isVoid(saved.result.result, view)) save(work, { result: undefined });
  if (isOut(draft) && (saved.leaves[seat] || has(saved.excused, seat))) return;
  const { chainSteps, lastChainStep } = saved;
  const isReorganised = lastChainStep && view.steps[chainSteps - 1]?.transaction !== lastChainStep;
  const unseen = view.steps.slice(isReorganised ? 0 : chainSteps);
  for (const step of unseen) {
    if (step.epoch >= (saved.firm?.epoch ?? 0) && !isLeftBehind(work, step.epoch)) followStep(work, step);
  }
  if (isReorganised || unseen.length > 0)
    save(work, { chainSteps: view.steps.length, lastChainStep: view.steps.at(-1)?.transaction });
  if (isLeftBehind(work, view.epoch)) {
    save(work, { excused: union(saved.excused, only(seat)) });
    return;
  }
  followResume(work, view);
  const final =
    view.closing?.kind === 'adjudicated' ? view.dispute : view.closing ? undefined : forcedPlay(draft);
  if (final) adopt(work, { epoch: view.epoch, turn: final.turn, state: final.state }, final.transaction);
}

/** Whether the game can no longer start, and the adjudicator holds nothing that this seat paid in. */
function hasExpired({ match, saved, seat }: Channel, view: ChainView): boolean {
  if (match.terms.stake === 0n || view.now < match.terms.fundingDeadline) return false;
  // A seat deposits only on a co-signed opening. Without one, any stake in its name is another's money.
  return view.paid === everyone(match.terms.seats.length)
    ? !saved.firm && !view.dispute
    : !has(view.paid, seat);
}

/** Where the chain took the game up in that epoch, if it has. */
export function disputeIn({ steps, dispute }: ChainView, epoch = 0): Pick<Held, 'turn'> | undefined {
  return steps.find((step) => step.epoch === epoch) ?? dispute;
}

export function followChain(work: Work, view: ChainView): void {
  const { draft } = work;
  const { match, saved } = draft;
  if (!usesChain(draft)) return;
  draft.unfollowed = saved.puttingOut && view;
  if (draft.unfollowed) {
    if (!saved.sawDispute && disputeIn(view, saved.firm?.epoch)) save(work, { sawDispute: true });
    return;
  }
  const isClaimant =
    view.dispute !== undefined && !saved.disputed && wantsDispute(draft, draft.chain ?? view);
  const outcome = view.dispute && !saved.outcome && !saved.closing && finalOutcome(draft);
  if (outcome) save(work, { outcome });
  if (view.dispute?.lastMover !== draft.chain?.dispute?.lastMover) draft.waitingSince = undefined;
  draft.chain = view;
  if (saved.closing) return;
  if (!saved.funded && view.paid === everyone(match.terms.seats.length)) save(work, { funded: true });
  if (saved.resigning && saved.resignedAt === undefined) save(work, { resignedAt: view.now });
  followGame(work, view);
  // A dispute is over only once its end is final.
  const disputed = view.isFinal
    ? Boolean(view.dispute && !view.closing)
    : Boolean(view.dispute) || saved.disputed;
  if (disputed !== saved.disputed) save(work, { disputed, isClaimant, claiming: false });
  if (view.isFinal && view.closing) {
    save(work, { closing: view.closing });
    record(work, { type: 'closing', ...view.closing });
  } else if (view.isFinal && hasExpired(draft, view)) save(work, { closing: { kind: 'expired' } });
  draft.waitingSince ??= view.now;
}
