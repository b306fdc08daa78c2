import type { SeatView } from '../../channel/session/view.ts';
import { stepKind } from '../../src/engine/steps.ts';
import { countSeats, has, type Seat, seatList } from '../../src/index.ts';
import { clockFace, duration, ether, listOf } from '../ui/words.ts';
import type { Match } from './match.ts';
import { resultHeadline } from './result-headline.ts';

/** Where the game stands, in a player's words. */
export interface Status {
  readonly headline: string;
  readonly detail?: string;
  readonly tone?: 'turn' | 'alert' | 'won' | 'over';
  readonly isBusy?: boolean;
  /** `offered`: as a button. `due`: without asking, since nobody is left to wait for. */
  readonly claim?: 'offered' | 'due';
}

interface Situation {
  readonly match: Match;
  readonly view: SeatView;
  /** The other seats that are awaited, and their names. */
  readonly awaited: readonly Seat[];
  readonly who: string;
  readonly isCrowded: boolean;
  readonly now: number;
}

function ownTurn({ match, view }: Situation): string {
  const isSealed = stepKind(match.title.game, view.position) === 'seal';
  if (match.people.length > 1) return `${match.names[view.seat]} to ${isSealed ? 'plan' : 'move'}`;
  return isSealed ? 'Make your plan' : 'Your move';
}

function cause({ match, view }: Situation): string {
  const last = match.history[view.turn - 1];
  const named = (seats: readonly Seat[]): string =>
    listOf(
      seats.map((seat) => (seat === view.seat && match.people.length === 1 ? 'You' : match.names[seat])),
    );
  if (last?.kind === 'forfeit') {
    return `${named(seatList(last.forfeited))} ${match.entries[view.turn]?.timedOut ? 'ran out of time' : 'resigned'}.`;
  }
  switch (view.ending?.kind) {
    case 'forfeit':
      return `${named([...match.names.keys()].filter((seat) => !view.ending?.shares[seat] && !has(view.out, seat)))} resigned.`;
    case 'agreed':
      return 'By agreement.';
    case 'expired':
      return 'Not every stake was paid in time.';
    case 'abandoned':
      return 'The contract could not finish it.';
    case 'abort':
      return '';
    default:
      return `${match.title.guide.score(view.position.state, match.names.length).join(' – ')}.`;
  }
}

function payout({ match, view }: Situation): string {
  const { stake, chainId } = match.terms;
  const { closing } = view;
  if (chainId === 0 || stake === 0n) return '';
  if (!closing) return 'Paying out…';
  if (closing.kind === 'expired') return 'Any stake that you paid is back in your wallet.';
  if (view.owed > 0n) return `${ether(view.owed)} is held for you, and is being collected.`;
  const mine = match.mine.reduce((sum, seat) => sum + closing.payouts[seat], 0n);
  if (mine > 0n) return `${ether(mine)} was paid to your wallet.`;
  const paid = match.names.flatMap((name, seat) =>
    closing.payouts[seat] > 0n ? `${ether(closing.payouts[seat])} went to ${name}` : [],
  );
  return `${listOf(paid)}.`;
}

function dispute(situation: Situation): Status {
  const { match, view, who, isCrowded, now } = situation;
  const seconds = match.clock.chainSecondsLeft(now);
  const left = seconds === undefined ? 'a moment' : clockFace(seconds);
  const tone = 'alert';
  if (view.phase === 'refuting') {
    const gone = match.names.filter((_, seat) => view.routes[seat] === 'gone' && !has(view.out, seat));
    const detail =
      gone.length > 0
        ? `${listOf(gone)} can still come back in the next ${left}. Keep this page open.`
        : `Play goes on in ${left}, from the last move that everyone signed. Keep this page open.`;
    return { tone, headline: isCrowded ? 'The game is paused' : 'The game is claimed', detail };
  }
  if (view.canChoose)
    return {
      tone: 'turn',
      headline: ownTurn(situation),
      detail: `Play within ${left}, or you lose the game.`,
    };
  const isAnyoneGone = situation.awaited.some((seat) => view.routes[seat] === 'gone');
  if (view.waitingOn === 'resume' && !isAnyoneGone)
    return { tone, isBusy: true, headline: 'Getting back to normal play' };
  const isSending = match.sessions.some(
    ({ record }) => has(view.waitingFor, record.seat) && !match.saboteurs.has(record.seat),
  );
  if (isSending && view.waitingOn === 'input' && seconds !== 0) {
    return {
      tone,
      isBusy: true,
      headline: 'Sending the move',
      detail: `It must reach the chain within ${left}. Keep this page open.`,
    };
  }
  if (who === '' || seconds === 0) return { tone, isBusy: true, headline: 'Moving the game on' };
  const outcome = isCrowded ? 'the game goes on without them' : 'you win';
  return { tone, headline: `Last chance for ${who}`, detail: `With no move in ${left}, ${outcome}.` };
}

function waiting({ match, view, awaited, who, isCrowded, now }: Situation): Status {
  const gone = awaited.filter((seat) => view.routes[seat] === 'gone');
  const secondsOf = (seat: Seat): number => match.clock.secondsLeft(seat, now) ?? Number.POSITIVE_INFINITY;
  const late = awaited.filter((seat) => secondsOf(seat) === 0);
  const named = (seats: readonly Seat[]): string => listOf(seats.map((seat) => match.names[seat]));
  if (!match.table.state.connected && gone.length > 0 && late.length === 0) {
    return {
      tone: 'alert',
      isBusy: true,
      headline: 'Reconnecting',
      detail: 'Your moves are saved. The game goes on when the connection is back.',
    };
  }
  if (late.length > 0 && view.canClaim) {
    const hasLeft = late.some((seat) => gone.includes(seat));
    const detail = `A claim gives them ${duration(match.terms.refuteWindow + match.terms.moveWindow)} more to move. If they don’t, ${isCrowded ? 'the game goes on without them' : 'you win'}.`;
    return {
      tone: 'alert',
      headline: `${named(late)} ${hasLeft ? 'left the game' : 'ran over time'}`,
      detail,
      claim: isCrowded && hasLeft ? 'due' : 'offered',
    };
  }
  if (gone.length > 0) {
    const seconds = Math.min(...gone.map(secondsOf));
    const next = isCrowded ? 'The rest of you can carry on' : 'You can claim the game';
    const detail = Number.isFinite(seconds)
      ? `${next} in ${clockFace(seconds)}.`
      : 'The game goes on when they are back.';
    return { tone: 'alert', headline: `${named(gone)} ${gone.length > 1 ? 'are' : 'is'} away`, detail };
  }
  if (view.pending || who === '')
    return { headline: 'Move sent', detail: who && `Waiting for ${who} to sign.` };
  const kind = stepKind(match.title.game, view.position);
  if (kind !== 'play' && kind !== 'seal') return { headline: 'One moment', isBusy: true };
  return { headline: `${who} ${awaited.length > 1 ? 'are' : 'is'} thinking` };
}

function statusIn(situation: Situation): Status {
  const { match, view, awaited, who, now } = situation;
  if (view.ending) {
    const { text, hasWon } = resultHeadline(view.ending, match.names, match.mine);
    const isUnsigned = view.canClaim && awaited.some((seat) => match.clock.secondsLeft(seat, now) === 0);
    const detail = `${cause(situation)} ${payout(situation)}`.trim();
    // A game with nothing at stake is not worth a dispute over its record.
    return {
      tone: hasWon ? 'won' : 'over',
      headline: text,
      detail,
      claim: isUnsigned && match.terms.stake > 0n ? 'due' : undefined,
    };
  }
  switch (view.phase) {
    case 'opening': {
      const refund = match.terms.stake > 0n ? ' If it never starts, you get your stake back.' : '';
      return { headline: 'Starting the game', detail: who && `Waiting for ${who}.${refund}`, isBusy: true };
    }
    case 'funding': {
      const left = clockFace(match.clock.chainSecondsLeft(now) ?? 0);
      if (who === '' || has(view.waitingFor, view.seat))
        return { headline: 'Paying in the stakes', isBusy: true };
      return {
        headline: `Waiting for ${who} to pay in`,
        detail: `If that takes over ${left}, you get your stake back.`,
        isBusy: true,
      };
    }
    case 'out':
      return {
        tone: 'over',
        headline: 'You are out',
        detail: view.released
          ? 'You can close this page. Nobody is waiting for you.'
          : 'Keep this page open for a moment, while the others are told.',
      };
    case 'refuting':
    case 'forced':
      return dispute(situation);
  }
  if (view.claiming) return { tone: 'alert', headline: 'Claiming the game', isBusy: true };
  if (view.resigning)
    return { headline: 'Resigning', detail: 'Keep this page open until your next turn.', isBusy: true };
  if (view.canChoose) return { tone: 'turn', headline: ownTurn(situation) };
  if (view.proving)
    return {
      headline: 'Sealing your move',
      detail: 'Proving that it is legal, without giving it away.',
      isBusy: true,
    };
  return waiting(situation);
}

export function statusOf(match: Match, view: SeatView, now: number): Status {
  const awaited = seatList(view.waitingFor).filter((seat) => seat !== view.seat);
  const who = listOf(awaited.map((seat) => match.names[seat]));
  const isCrowded = match.names.length - countSeats(view.out) > 2;
  return statusIn({ match, view, awaited, who, isCrowded, now });
}
