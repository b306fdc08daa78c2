// The standing of a table whose sessions are open.
import { has, NOBODY, type SeatSet, seatsWith, union, without } from '../../../src/index.ts';
import type { Action, Deadline, Standing } from '../../model/standing.ts';
import type { BySeat } from '../../model/statements.ts';
import type { SeatView } from '../../session/view.ts';
import { timeAt, timeRunsOut } from './clock.ts';
import { holdersOf } from './holders.ts';
import type { InPlay, Life } from './life.ts';
import { moneyOf } from './money.ts';
import { claimantsOf, hasStakeInGame, leadOf, playersOf } from './phases.ts';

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

function clocksOf(play: InPlay, lead: SeatView, departed: SeatSet, onChain?: Deadline): BySeat<number> {
  return lead.routes.map((_, seat) => {
    if (!has(lead.waitingFor, seat)) return undefined;
    if (onChain) return onChain.brings === 'forfeit' ? onChain.at : undefined;
    return lead.phase === 'playing' && !play.outcome
      ? timeRunsOut(play, seat, has(departed, seat))
      : undefined;
  });
}

/** When the first of the other seats can be claimed against, and who is late by then or now. */
function claimDeadline(play: InPlay, clocks: BySeat<number>, now: number): Deadline | undefined {
  const own = [...playersOf(play), ...claimantsOf(play)].map(({ seat }) => seat);
  const others = clocks.map((at, seat) => (at === undefined || own.includes(seat) ? Infinity : at));
  const at = Math.min(...others);
  if (at === Infinity || !claimantsOf(play).some(({ canClaim }) => canClaim)) return undefined;
  return { at, brings: 'claim', seats: seatsWith(others.map((time) => time <= Math.max(at, now))) };
}

function actionsOf(play: InPlay, lead: SeatView, mayClaim: boolean): Action[] {
  const { record, outcome, views } = play;
  const { meeting, proposal, lobby, guest } = record;
  const players = playersOf(play).filter((view) => !isOut(view) && !view.resigning);
  const isRunning = !outcome && !lead.expected && ['playing', 'refuting', 'forced'].includes(lead.phase);
  const mayOffer = isRunning && lead.phase === 'playing' && players.some(({ phase }) => phase === 'playing');
  const hasBots = (lobby?.seats ?? guest?.seats ?? []).some((seat) => seat?.kind === 'bot');
  const allowed: Partial<Record<Action, unknown>> = {
    undo: !meeting && proposal.chainId === 0 && views.every(({ phase }) => phase === 'playing'),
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
  const { stake, chainId } = record.proposal;
  // In a local game nobody can claim while the page is closed.
  if (outcome || record.swept || !record.meeting) return undefined;
  const inGame = views.filter(hasStakeInGame);
  if (chainId !== 0 && playersOf(play).some((view) => inGame.includes(view)))
    return stake > 0n ? 'stake' : 'game';
  if (inGame.some(({ seat }) => bots.includes(seat))) return 'bots';
  const isAwaited = (view: SeatView): boolean =>
    view.phase === 'out' ? !view.released : view.resigning && !view.expected;
  return views.some(isAwaited) ? 'others' : undefined;
}

export function playStanding({ now }: Life, play: InPlay, known: Standing): Standing {
  const { record, views, clock, outcome, rematch } = play;
  const lead = leadOf(play);
  const players = playersOf(play);
  const holders = holdersOf(record);
  const departed = seatsWith(holders.map((key) => record.departed?.includes(key)));
  const onChain = chainDeadline(play, lead);
  const clocks = clocksOf(play, lead, departed, onChain);
  const deadline = onChain ?? claimDeadline(play, clocks, now);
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
    away: union(departed, seatsWith(lead.routes.map((route) => route === 'gone'))),
    departed,
    out: lead.out,
    misbehaving: play.misbehaving,
    resigned: without(
      views.reduce((all, view) => union(all, view.resigned), NOBODY),
      lead.out,
    ),
    forfeit: lead.forfeit,
    offer: lead.offer,
    expected: outcome ? undefined : lead.expected,
    rematch: seatsWith(holders.map((key) => rematch.wanted.includes(key))),
    outcome,
    // A player who is out may claim for their bots, but follows only the chain's deadlines.
    deadline: stage === 'out' ? onChain : deadline,
    claimSeconds: chainId === 0 ? undefined : refuteWindow + moveWindow,
    isClaimant: [...players, ...claimantsOf(play)].some(({ dispute }) => dispute?.isOwn),
    money: moneyOf(record, views, outcome),
    actions: actionsOf(play, lead, deadline?.brings === 'claim' && deadline.at <= now),
    risk: riskOf(play, known),
    trouble: lead.phase === 'closed' ? undefined : lead.chainTrouble?.message,
  };
}
