// The standing of a table whose sessions are open.

import { has, NOBODY, type Seat, type SeatSet, seatsWith, union, without } from '../../../src/index.ts';
import type { Action, Deadline, Standing } from '../../model/standing.ts';
import type { BySeat } from '../../model/statements.ts';
import type { SeatView } from '../../session/view.ts';
import { hasDeparted, isLongGone, timeAt, timeRunsOut } from './clock.ts';
import { isCatchingUp, isMailSettled } from './delivery.ts';
import { clockStanding } from './game-clocks.ts';
import type { InPlay, Life } from './life.ts';
import { moneyOf } from './money.ts';
import { claimantsOf, hasStakeInGame, isCutOff, leadOf, playersOf, putsOut } from './phases.ts';

const isOut = ({ out, seat }: SeatView): boolean => has(out, seat);

function stageOf(play: InPlay, lead: SeatView): Standing['stage'] {
  if (play.outcome) return 'over';
  if (lead.expected && !lead.dispute) return 'settling';
  if (playersOf(play).every(isOut) && (lead.phase === 'out' || !lead.expected)) return 'out';
  if (lead.phase === 'playing') return lead.claiming ? 'claiming' : 'playing';
  return lead.phase === 'ending' || lead.phase === 'closed' ? 'settling' : lead.phase;
}

/** A dispute's deadline is its last one, so that a player sees the whole wait at once. */
function chainDeadline({ record, clock }: InPlay, lead: SeatView): Deadline | undefined {
  const { dispute, phase, waitingFor: seats, chainTime } = lead;
  if (chainTime === undefined) return undefined;
  if ((phase === 'opening' || phase === 'funding') && record.proposal.stake > 0n)
    return { at: timeAt(clock, record.start.terms.fundingDeadline), brings: 'refund', seats };
  if (!dispute || phase === 'out') return undefined;
  const isStuck = phase === 'forced' && chainTime >= dispute.moveEnds + record.proposal.moveWindow;
  if (isStuck) return { at: timeAt(clock, dispute.abandonAt), brings: 'abandon', seats };
  const playOpensAt = phase === 'refuting' ? timeAt(clock, dispute.refuteEnds) : undefined;
  return { at: timeAt(clock, dispute.moveEnds), brings: 'forfeit', seats, playOpensAt };
}

function departedOf(play: InPlay): SeatSet {
  return seatsWith(play.record.start.terms.seats.map((_, seat) => hasDeparted(play, seat)));
}

function awayOf(play: InPlay, lead: SeatView): SeatSet {
  return union(departedOf(play), seatsWith(lead.routes.map((route) => route === 'gone')));
}

function clocksOf(life: Life, play: InPlay, lead: SeatView, onChain?: Deadline): BySeat<number> {
  const isRunning = (lead.phase === 'playing' || lead.phase === 'ending') && !play.outcome;
  return lead.routes.map((_, seat) => {
    if (!has(lead.waitingFor, seat)) return undefined;
    if (onChain) return onChain.brings === 'forfeit' ? onChain.at : undefined;
    return isRunning ? timeRunsOut(life, play, seat) : undefined;
  });
}

/** When the first of the other seats can be claimed against, and who is late by then or now. */
function claimDeadline(life: Life, play: InPlay, clocks: BySeat<number>): Deadline | undefined {
  const byWord = putsOut(play.record);
  const own = (byWord ? play.views : [...playersOf(play), ...claimantsOf(play)]).map(({ seat }) => seat);
  const others = clocks.map((at, seat) => (at === undefined || own.includes(seat) ? Infinity : at));
  const at = Math.min(...others);
  const isAble = byWord
    ? play.views.some(({ canPutOut }) => canPutOut)
    : claimantsOf(play).some(({ canClaim }) => canClaim);
  if (at === Infinity || !isAble) return undefined;
  const { out } = leadOf(play);
  const isLate = (time: number, seat: Seat): boolean =>
    time <= Math.max(at, life.now) || (byWord && !has(out, seat) && isLongGone(life, play, seat));
  return { at, brings: 'claim', seats: seatsWith(others.map(isLate)) };
}

function lateBy(life: Life, play: InPlay, lead: SeatView, deadline?: Deadline): SeatSet {
  if (deadline?.brings !== 'claim' || life.now < deadline.at || !isMailSettled(life, play)) return NOBODY;
  if (!putsOut(play.record)) return deadline.seats;
  // A put-out is final, so it must not rest on this client's own lack of a connection.
  const isInDoubt = !play.record.meeting?.pasted && isCutOff(life, play, deadline.seats);
  return isInDoubt || without(deadline.seats, lead.wish) === NOBODY ? NOBODY : deadline.seats;
}

/** The seats that can be claimed against now. */
export function lateSeats(life: Life, play: InPlay): SeatSet {
  const lead = leadOf(play);
  return lateBy(life, play, lead, claimDeadline(life, play, clocksOf(life, play, lead)));
}

function actionsOf(play: InPlay, lead: SeatView, mayClaim: boolean): Action[] {
  const { record, outcome, views } = play;
  const { meeting, proposal, lobby, guest } = record;
  const players = playersOf(play).filter((view) => !isOut(view) && !view.resigning);
  const isRunning = !outcome && !lead.expected && ['playing', 'refuting', 'forced'].includes(lead.phase);
  const mayOffer = isRunning && players.some(({ canOffer }) => canOffer);
  const hasBots = (lobby?.seats ?? guest?.seats ?? []).some((seat) => seat?.kind === 'bot');
  const allowed: Partial<Record<Action, unknown>> = {
    undo:
      !meeting &&
      proposal.chainId === 0 &&
      !proposal.clock &&
      views.every(({ phase }) => phase === 'playing'),
    abort: mayOffer && lead.canAbort,
    draw: mayOffer && !lead.canAbort && !hasBots,
    resign: isRunning && players.some(({ canResign }) => canResign),
    claim: mayClaim,
    rematch: outcome && !meeting?.pasted,
    export: !outcome && views.every(({ phase }) => phase !== 'opening' && phase !== 'funding'),
  };
  return (Object.keys(allowed) as Action[]).filter((action) => allowed[action]);
}

function riskOf(play: InPlay, { bots }: Standing): Standing['risk'] {
  const { record, views, outcome } = play;
  // In a local game nobody can claim while the page is closed.
  if (outcome || record.swept || !record.meeting) return undefined;
  const inGame = views.filter(hasStakeInGame);
  const { stake } = record.proposal;
  if (playersOf(play).some((view) => inGame.includes(view))) return stake > 0n ? 'stake' : 'game';
  if (inGame.some(({ seat }) => bots.includes(seat))) return 'bots';
  const isAwaited = (view: SeatView): boolean =>
    view.phase === 'out'
      ? !view.released && play.dispatch.delivery !== 'mailed'
      : view.resigning && (!view.expected || play.dispatch.delivery === 'unsent');
  return views.some(isAwaited) ? 'others' : undefined;
}

export function playStanding(life: Life, play: InPlay, known: Standing): Standing {
  const { record, views, clock, outcome, dispatch } = play;
  const lead = leadOf(play);
  const players = playersOf(play);
  const away = awayOf(play, lead);
  const onChain = chainDeadline(play, lead);
  const clocks = clocksOf(life, play, lead, onChain);
  const deadline = onChain ?? claimDeadline(life, play, clocks);
  const mayClaim = claimantsOf(play).length > 0 && lateBy(life, play, lead, deadline) !== NOBODY;
  const stage = stageOf(play, lead);
  // A session whose seat is out has stopped following the game, so it knows nothing of who is awaited.
  const isFollowing = lead.phase !== 'out' && !outcome;
  const choosing = players.filter(({ canChoose, seat }) => canChoose && known.mine.includes(seat));
  const { refuteWindow, moveWindow, chainId } = record.proposal;
  return {
    ...known,
    stage,
    turn: lead.turn,
    since: clock.since,
    step: lead.step,
    toChoose: seatsWith(known.names.map((_, seat) => choosing.some((view) => view.seat === seat))),
    isProving: players.some(({ proving }) => proving),
    awaited: isFollowing ? lead.waitingFor : NOBODY,
    awaitedFor: isFollowing ? lead.waitingOn : undefined,
    clocks,
    ...clockStanding(play, life.now),
    away,
    departed: departedOf(play),
    delivery: record.meeting && away !== NOBODY ? dispatch.delivery : undefined,
    isInFlight: record.meeting && dispatch.delivery === 'unsent',
    isCatchingUp: (away & lead.waitingFor) !== NOBODY && isCatchingUp(life, play),
    out: lead.out,
    putOut: lead.putOut,
    wishers: lead.wishers,
    misbehaving: play.misbehaving,
    resigned: without(
      views.reduce((all, view) => union(all, view.resigned), NOBODY),
      lead.out,
    ),
    forfeit: lead.forfeit,
    offer: lead.offer,
    expected: outcome ? undefined : lead.expected,
    outcome,
    // A player who is out may claim for their bots, but follows only the chain's deadlines.
    deadline: stage === 'out' ? onChain : deadline,
    claimSeconds: chainId === 0 || putsOut(record) ? undefined : refuteWindow + moveWindow,
    isSending: views.some(({ isSending }) => isSending),
    isClaimant: [...players, ...claimantsOf(play)].some(({ dispute }) => dispute?.isOwn),
    money: moneyOf(record, views, outcome),
    actions: actionsOf(play, lead, mayClaim),
    risk: riskOf(play, known),
    trouble: lead.phase === 'closed' ? undefined : lead.chainTrouble?.message,
  };
}
