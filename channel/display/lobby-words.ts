// A table before its game.
import { countSeats, NOBODY, seatList, seatsWith, without } from '../../src/index.ts';
import { namesOf } from './outcome-words.ts';
import { are, sentences, setOf, type Told, type Wording } from './told.ts';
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

const KEY_WORK = { adding: 'Adding your part to the table’s keys', checking: 'Checking the table’s keys' };

/** What a table's own keys wait for, if they are what holds it up. */
function keyWords(told: Told): Wording | undefined {
  const { keys, names, awaited, away, returnWithin, delivery } = told;
  if (!keys) return undefined;
  if (keys.own === 'adding' || keys.own === 'checking')
    return { headline: KEY_WORK[keys.own], detail: 'Keep this page open for a few seconds.', isBusy: true };
  const lacking = without(seatsWith(names.map(() => true)), keys.added);
  if (awaited !== NOBODY || (!returnWithin && away !== NOBODY)) return undefined;
  const detail = delivery && returnWithin ? seatText(told) : undefined;
  if (keys.own === 'awaiting') return { headline: 'Waiting for the table’s keys', detail };
  // At a live table they take turns.
  const others = without(returnWithin ? lacking : setOf(seatList(lacking).slice(0, 1)), told.own);
  return others === NOBODY
    ? undefined
    : { headline: `Waiting for ${namesOf(told, others)} to add to the keys`, detail };
}

export function seating(told: Told): Wording {
  return keyWords(told) ?? filling(told);
}

function filling(told: Told): Wording {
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
