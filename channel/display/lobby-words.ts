// A table before its game.
import { countSeats, NOBODY, without } from '../../src/index.ts';
import { namesOf } from './outcome-words.ts';
import { are, sentences, type Told, type Wording } from './told.ts';
import { ether } from './units.ts';

export function invited(told: Told): Wording {
  const { away, isOffline, returnWithin } = told;
  const headline = 'You are invited';
  if (away === NOBODY || isOffline) return { headline };
  const next = returnWithin
    ? 'You can accept now, and the game starts as each of you looks in.'
    : 'You can accept now. A live game starts once everyone is here.';
  return { headline, detail: `${namesOf(told, away)} ${are(away)} away. ${next}` };
}

function seatText({ isHost, delivery, returnWithin }: Told): string {
  const what = isHost ? 'Your invitation' : 'Your answer';
  if (delivery === 'unsent') return `${what} hasn’t left this device yet.`;
  const stored = delivery === 'mailed' ? `${what} waits at the server.` : '';
  return sentences(
    stored,
    returnWithin
      ? 'You can close this page, and look in later.'
      : 'A live game starts once everyone has a page of this site open.',
  );
}

export function seating(told: Told): Wording {
  const { awaited, away, bots, money, mine, isOffline, delivery, returnWithin } = told;
  const open = countSeats(awaited);
  const paying =
    money &&
    bots.length > 0 &&
    mine.length > 0 &&
    `You pay each bot’s stake of ${ether(money.stake)}, and get what it wins.`;
  const detail = sentences(delivery && seatText(told), paying) || undefined;
  if (away !== NOBODY && !isOffline && !returnWithin)
    return { tone: 'alert', headline: `${namesOf(told, away)} ${are(away)} away`, detail };
  if (delivery === 'mailed' && away !== NOBODY && !told.isHost)
    return { headline: `Waiting for ${namesOf(told, away)}`, detail };
  const headline =
    open > 1
      ? `Waiting for ${open} more players`
      : open
        ? 'Waiting for one more player'
        : 'Waiting for the start';
  return { headline, detail };
}

export function starting(told: Told): Wording {
  const {
    stage,
    others,
    awaited,
    own,
    departed,
    money,
    deadline,
    left,
    actions,
    away,
    delivery,
    returnWithin,
  } = told;
  const refund = deadline && `If that takes over ${left}, you get your stake back.`;
  const mayLeave =
    delivery === 'unsent'
      ? 'Keep this page open until the others have heard from you.'
      : 'You can close this page, and look in later.';
  const byMail = returnWithin !== undefined && (others & away) !== NOBODY && mayLeave;
  if (stage === 'funding' && (others === NOBODY || without(awaited, own) !== awaited))
    return { headline: 'Paying in the stakes', isBusy: true };
  if ((departed & others) !== NOBODY)
    return {
      tone: 'alert',
      headline: `${namesOf(told, departed)} left the table`,
      detail: deadline && `You get your stake back in ${left}.`,
    };
  if (stage === 'funding')
    return {
      headline: `Waiting for ${namesOf(told, others)} to pay in`,
      detail: sentences(refund, byMail),
      isBusy: !byMail,
    };
  const canCancel =
    money && actions.includes('leave') && 'None of your money is in the game yet, and you can still cancel.';
  return {
    headline: 'Starting the game',
    detail: sentences(others !== NOBODY && `Waiting for ${namesOf(told, others)}.`, canCancel, byMail),
    isBusy: !byMail,
  };
}
