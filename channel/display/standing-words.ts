// A standing in a player's words.
import {
  countSeats,
  has,
  NOBODY,
  only,
  type Seat,
  type SeatSet,
  seatList,
  union,
  without,
} from '../../src/index.ts';
import type { Standing } from '../model/standing.ts';
import { causeText, forfeitText, namesOf, outcomeHeadline, payoutText } from './outcome-words.ts';
import { clockFace, duration, ether } from './units.ts';

export interface Wording {
  readonly headline: string;
  readonly detail?: string;
  readonly tone?: 'turn' | 'alert' | 'won' | 'over';
  readonly isBusy?: boolean;
}

export interface Reader {
  /** Milliseconds since 1970. */
  readonly now: number;
  /** With several people at one device, the one who holds it. */
  readonly seat?: Seat;
  /** The score of the game's last position, where the reader has seen that one. */
  readonly score?: readonly number[];
}

/** A standing with what most of its sentences need. */
interface Told extends Standing, Reader {
  /** The seats of the people here, and the awaited seats that are not theirs. */
  readonly own: SeatSet;
  readonly others: SeatSet;
  readonly isCrowded: boolean;
  /** The time until the deadline, on a clock's face. */
  readonly left: string;
}

const setOf = (seats: readonly Seat[]): SeatSet => seats.map(only).reduce(union, NOBODY);
const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
const are = (seats: SeatSet): string => (countSeats(seats) > 1 ? 'are' : 'is');

/** Why the page must stay open; empty when it is safe to leave. */
export function riskText({ risk, money }: Standing): string {
  const atStake = money?.atStake ? `your ${ether(money.atStake)}` : 'your stake';
  if (risk === 'stake') return `Keep this page open: if you stay away past your time, you lose ${atStake}.`;
  if (risk === 'game') return 'Keep this page open: if you stay away past your time, you lose the game.';
  if (risk === 'bots')
    return `Keep this page open: your bots play from here${money ? `, and would forfeit ${atStake}` : ''}.`;
  return risk === 'others' ? 'Keep this page open until the others have heard from you.' : '';
}

function ownTurn({ step, toChoose, mine, names, seat }: Told): string {
  const chooser = seat !== undefined && has(toChoose, seat) ? seat : seatList(toChoose)[0];
  if (mine.length > 1) return `${names[chooser]} to ${step === 'seal' ? 'plan' : 'move'}`;
  return step === 'seal' ? 'Make your plan' : 'Your move';
}

/** What other seats have done that is not on the board. */
function news(told: Told): string {
  const { forfeit, step, toChoose, resigned, own } = told;
  const undone = step === 'seal' && toChoose !== NOBODY ? ', so any plan that was sealed is open again' : '';
  const resigning = without(resigned, own);
  return sentences(
    forfeit && `${forfeitText(told, forfeit)}${undone}.`,
    resigning !== NOBODY && `${namesOf(told, resigning)} resigned, which counts from their next turn.`,
  );
}

function seating(told: Told): Wording {
  const { awaited, away, bots, money } = told;
  const open = countSeats(awaited);
  const paying =
    money &&
    bots.length > 0 &&
    told.mine.length > 0 &&
    `You pay each bot’s stake of ${ether(money.stake)}, and get what it wins.`;
  if (away !== NOBODY && !told.isOffline) {
    const detail = sentences(
      'The game starts only once everyone is here. They may have closed the page, or the table.',
      paying,
    );
    return { tone: 'alert', headline: `${namesOf(told, away)} ${are(away)} away`, detail };
  }
  const headline =
    open > 1
      ? `Waiting for ${open} more players`
      : open
        ? 'Waiting for one more player'
        : 'Waiting for the start';
  return { headline, detail: paying || undefined };
}

function starting(told: Told): Wording {
  const { stage, others, awaited, own, departed, money, deadline, left, actions } = told;
  const refund = deadline && `If that takes over ${left}, you get your stake back.`;
  if (stage === 'funding' && (others === NOBODY || without(awaited, own) !== awaited))
    return { headline: 'Paying in the stakes', isBusy: true };
  if ((departed & others) !== NOBODY)
    return {
      tone: 'alert',
      headline: `${namesOf(told, departed)} left the table`,
      detail: deadline && `You get your stake back in ${left}.`,
    };
  if (stage === 'funding')
    return { headline: `Waiting for ${namesOf(told, others)} to pay in`, detail: refund, isBusy: true };
  const canCancel =
    money && actions.includes('leave') && 'None of your money is in the game yet, and you can still cancel.';
  return {
    headline: 'Starting the game',
    detail: sentences(others !== NOBODY && `Waiting for ${namesOf(told, others)}.`, canCancel),
    isBusy: true,
  };
}

function waiting(told: Told): Wording {
  const { others, away, departed, deadline, now, left, isCrowded, isOffline, step, awaitedFor, actions } =
    told;
  const gone = others & away;
  const who = namesOf(told, others);
  if (isOffline && gone !== NOBODY && !(deadline && deadline.at <= now)) {
    const detail = 'Your moves are saved. The game goes on when the connection is back.';
    return { tone: 'alert', isBusy: true, headline: 'Reconnecting', detail };
  }
  if (deadline && actions.includes('claim')) {
    const next = isCrowded ? 'the game goes on without them' : 'they forfeit';
    return {
      tone: 'alert',
      headline: `${namesOf(told, deadline.seats)} ${(deadline.seats & away) !== NOBODY ? 'left the game' : 'ran over time'}`,
      detail: `A claim gives them ${duration(told.claimSeconds ?? 0)} more to move. If they don’t, ${next}.`,
    };
  }
  if (departed !== NOBODY && gone !== NOBODY)
    return {
      tone: 'alert',
      headline: `${namesOf(told, departed)} left the game`,
      detail: 'They have deleted it, and won’t be back.',
    };
  if (gone !== NOBODY) {
    const next = isCrowded ? 'The rest of you can carry on' : 'You can claim the game';
    const detail = deadline ? `${next} in ${left}.` : 'The game goes on when they are back.';
    return { tone: 'alert', headline: `${namesOf(told, gone)} ${are(gone)} away`, detail };
  }
  if (awaitedFor === 'signature' || others === NOBODY)
    return { headline: 'Move sent', detail: who && `Waiting for ${who} to sign.` };
  if (step !== 'play' && step !== 'seal') return { headline: 'One moment', isBusy: true };
  return { headline: `${who} ${are(others)} thinking`, detail: news(told) };
}

function playing(told: Told): Wording {
  const { toChoose, resigned, own, isProving } = told;
  if (toChoose !== NOBODY) return { tone: 'turn', headline: ownTurn(told), detail: news(told) };
  if ((resigned & own) !== NOBODY)
    return {
      headline: 'Resigning',
      detail: sentences('It counts from your next turn.', riskText(told)),
      isBusy: true,
    };
  if (isProving)
    return {
      headline: 'Sealing your move',
      detail: 'Proving that it is legal, without giving it away.',
      isBusy: true,
    };
  return waiting(told);
}

function settling(told: Told): Wording {
  const { expected, resigned, own, risk } = told;
  const unsigned = without(expected?.unsigned ?? NOBODY, own);
  const what =
    expected?.outcome.kind === 'agreed' ? 'draw' : expected?.outcome.kind === 'abort' ? 'abort' : 'result';
  if (unsigned === NOBODY)
    return {
      headline: `Settling the ${what}`,
      detail: sentences('It is not final until the contract has paid.', riskText(told)),
      isBusy: true,
    };
  const who = namesOf(told, unsigned);
  if ((resigned & own) !== NOBODY && !risk)
    return {
      headline: 'You resigned',
      detail: `${who} has yet to sign that, and can collect the game later. You can close this page.`,
    };
  const detail = sentences(`The ${what} is not final until then.`, riskText(told));
  return {
    tone: (unsigned & told.away) !== NOBODY ? 'alert' : undefined,
    headline: `Waiting for ${who} to sign`,
    detail,
    isBusy: true,
  };
}

function refuting(told: Told): Wording {
  const { deadline, now, left, others, away, awaited, own, expected, isCrowded, isClaimant } = told;
  const unsigned = without(expected?.unsigned ?? NOBODY, own);
  const opens = clockFace(((deadline?.playOpensAt ?? now) - now) / 1000);
  const next = isCrowded ? 'the game goes on without them' : 'they forfeit';
  const wait =
    (awaited & own) !== NOBODY
      ? `Play goes on in ${opens}, and it is your move: you have ${left} in all.`
      : (others & away) !== NOBODY
        ? `${namesOf(told, others & away)} can still come back and move in the next ${left}. If not, ${next}.`
        : `Play goes on in ${opens}, from the last move that everyone signed.`;
  return {
    tone: 'alert',
    headline: isCrowded
      ? 'The game is paused'
      : isClaimant
        ? 'You have claimed the game'
        : 'The game is claimed',
    detail: sentences(
      unsigned !== NOBODY && `${namesOf(told, unsigned)} has not signed the result, so it is not final.`,
      wait,
      riskText(told),
    ),
  };
}

function forced(told: Told): Wording {
  const {
    deadline,
    now,
    left,
    toChoose,
    awaited,
    awaitedFor,
    others,
    away,
    own,
    bots,
    misbehaving,
    isCrowded,
  } = told;
  const tone = 'alert';
  if (toChoose !== NOBODY)
    return {
      tone: 'turn',
      headline: ownTurn(told),
      detail: sentences(`Play within ${left}, or you lose the game.`, news(told)),
    };
  if (deadline?.brings === 'abandon')
    return {
      tone,
      headline: 'The game is stuck',
      detail: `Unless it is moved on, the stakes go back in ${left}.`,
    };
  if (awaitedFor === 'resume' && (others & away) === NOBODY)
    return {
      tone,
      isBusy: true,
      headline: 'Getting back to normal play',
      detail: `There is ${left} for the next move.`,
    };
  const sending = awaited & without(union(own, setOf(bots)), misbehaving);
  if (deadline && deadline.at <= now)
    return {
      tone,
      isBusy: true,
      headline: (awaited & own) !== NOBODY ? 'Your time ran out' : 'Moving the game on',
      detail: riskText(told),
    };
  if (sending !== NOBODY || others === NOBODY)
    return {
      tone,
      isBusy: true,
      headline: 'Sending the move',
      detail: sentences(`It must reach the chain within ${left}.`, riskText(told)),
    };
  const next =
    (told.resigned & own) !== NOBODY
      ? 'the game stays open: you have resigned'
      : isCrowded
        ? 'the game goes on without them'
        : 'they forfeit';
  return {
    tone,
    headline: `Last chance for ${namesOf(told, others)}`,
    detail: sentences(`With no move in ${left}, ${next}.`, riskText(told)),
  };
}

function over(told: Told): Wording {
  const { outcome, deadline, left, score } = told;
  if (!outcome) return { tone: 'over', headline: 'The game is over' };
  const { text, hasWon } = outcomeHeadline(told, outcome);
  const disputed = deadline && `A dispute over its record runs for another ${left}.`;
  return {
    tone: hasWon ? 'won' : 'over',
    headline: text,
    detail: sentences(causeText(told, score), payoutText(told), disputed),
  };
}

function confirming(told: Told): Wording {
  const what = told.stage === 'settling' ? 'The payout' : 'The end of the dispute';
  const detail = sentences(`${what} is in a block, and counts once that block is final.`, riskText(told));
  return { headline: 'Waiting for the chain', detail, isBusy: true };
}

const STAGES: Record<Standing['stage'], (told: Told) => Wording> = {
  searching: () => ({
    headline: 'Looking for the table',
    detail: 'The host’s page must be open. This one goes on by itself as soon as it answers.',
    isBusy: true,
  }),
  invited: (told) => (told.away === NOBODY ? { headline: 'You are invited' } : seating(told)),
  seating,
  starting: () => ({ headline: 'Setting the table', isBusy: true }),
  opening: starting,
  funding: starting,
  playing,
  claiming: (told) => ({
    tone: 'alert',
    headline: 'Claiming the game',
    detail: riskText(told),
    isBusy: true,
  }),
  refuting,
  forced,
  settling,
  out: (told) => ({
    tone: 'over',
    headline: 'You are out',
    detail: sentences(
      told.deadline && `The game is in a dispute, with ${told.left} to go.`,
      riskText(told) || 'You can close this page, or watch on. Nobody is waiting for you.',
    ),
  }),
  over,
  leaving: ({ money }) => ({
    headline: 'Leaving the table',
    detail: money && 'Anything that you paid is going back to your wallet.',
    isBusy: true,
  }),
  cancelled: ({ trouble }) => ({ tone: 'over', headline: 'The table was closed', detail: trouble }),
  moved: () => ({
    headline: 'On another device',
    detail: 'This seat was moved, so this is the game only up to then.',
  }),
  wiped: (told) => ({
    tone: 'over',
    headline: told.outcome ? outcomeHeadline(told, told.outcome).text : 'The practice chain was reset',
    detail: told.outcome ? 'The practice chain has been reset since.' : 'The game can’t go on without it.',
  }),
};

export function describeStanding(standing: Standing, reader: Reader): Wording {
  const { mine, misbehaving, awaited, names, out, deadline } = standing;
  const own = without(setOf(mine), misbehaving);
  const describe = standing.awaitedFor === 'finality' ? confirming : STAGES[standing.stage];
  return describe({
    ...standing,
    ...reader,
    own,
    others: without(awaited, own),
    isCrowded: names.length - countSeats(out) > 2,
    left: deadline ? clockFace((deadline.at - reader.now) / 1000) : 'a moment',
  });
}
