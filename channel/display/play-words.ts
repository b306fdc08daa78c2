// A game that is played off chain.

import { NOBODY, without } from '../../src/index.ts';
import type { Standing } from '../model/standing.ts';
import { namesOf } from './outcome-words.ts';
import {
  are,
  deliveryText,
  ifLate,
  news,
  ownTurn,
  riskText,
  sentences,
  type Told,
  type Wording,
} from './told.ts';
import { duration } from './units.ts';

/** Whether those who are awaited have nothing to decide, so that any page of theirs answers by itself. */
export function needsOnlyAVisit({ step, awaitedFor }: Standing): boolean {
  return awaitedFor !== 'input' || (step !== 'play' && step !== 'seal');
}

function claimable(told: Told): Wording | undefined {
  const { deadline, actions, away, isCrowded, claimSeconds, delivery, wishers = NOBODY, own, now } = told;
  if (deadline?.brings !== 'claim') return undefined;
  const late = namesOf(told, deadline.seats);
  const headline = `${late} ${(deadline.seats & away) !== NOBODY && !told.returnWithin ? 'left the game' : 'ran over time'}`;
  const asking = without(wishers, own);
  if (!actions.includes('claim')) {
    const hasAsked = (wishers & own) !== NOBODY && deadline.at <= now;
    return hasAsked
      ? { tone: 'alert', headline, detail: 'The game goes on without them once the others agree.' }
      : undefined;
  }
  if (claimSeconds === undefined) {
    const choice = isCrowded
      ? 'The rest of you can agree to play on without them, or keep waiting.'
      : 'You can take the win, or keep waiting.';
    return {
      tone: 'alert',
      headline,
      detail: sentences(asking !== NOBODY && `${namesOf(told, asking)} would play on.`, choice),
    };
  }
  const detail = `A claim gives them ${duration(claimSeconds)} more to move. If they don’t, ${ifLate(told)}.`;
  if (delivery !== 'unsent') return { tone: 'alert', headline, detail };
  return {
    tone: 'alert',
    headline: `Your move can’t reach ${late}`,
    detail: `The chain can carry it. ${detail}`,
  };
}

/** At a table whose players come and go, being away is nothing to warn of. */
function byMail(told: Told): Wording {
  const { others, delivery, awaitedFor, step, turn } = told;
  const isMove = awaitedFor === 'signature' ? step === 'play' : !needsOnlyAVisit(told);
  const what = step === 'play' && (turn > 0 || awaitedFor === 'signature') ? 'Your move' : 'Your part';
  return {
    tone: delivery === 'unsent' ? 'alert' : undefined,
    headline: `Waiting for ${namesOf(told, others)}`,
    detail: sentences(
      deliveryText(told, what),
      !isMove && 'They need only open the game.',
      delivery !== 'unsent' && riskText(told),
      news(told),
    ),
  };
}

function waiting(told: Told): Wording {
  const { others, away, departed, deadline, left, isCrowded, isOffline, awaitedFor, delivery, claimSeconds } =
    told;
  const gone = others & away;
  const who = namesOf(told, others);
  const claim = claimable(told);
  if (claim) return claim;
  if (isOffline && gone !== NOBODY) {
    const saved =
      delivery === 'unsent' ? 'Your move is saved, and hasn’t left this device.' : 'Your moves are saved.';
    return {
      tone: 'alert',
      isBusy: true,
      headline: 'Reconnecting',
      detail: `${saved} The game goes on when the connection is back.`,
    };
  }
  if (departed !== NOBODY && gone !== NOBODY)
    return {
      tone: 'alert',
      headline: `${namesOf(told, departed)} left the game`,
      detail: 'They have deleted it, and won’t be back.',
    };
  if (gone !== NOBODY && told.returnWithin) return byMail(told);
  if (gone !== NOBODY) {
    const next = isCrowded
      ? 'The rest of you can carry on'
      : claimSeconds
        ? 'You can claim the game'
        : 'You can take the win';
    const detail = sentences(
      awaitedFor === 'signature' && deliveryText(told),
      deadline ? `${next} in ${left}.` : 'The game goes on when they are back.',
    );
    return { tone: 'alert', headline: `${namesOf(told, gone)} ${are(gone)} away`, detail };
  }
  if (awaitedFor === 'signature' || others === NOBODY)
    return { headline: 'Move sent', detail: who && `Waiting for ${who} to sign.` };
  if (needsOnlyAVisit(told)) return { headline: 'One moment', isBusy: true };
  return { headline: `${who} ${are(others)} thinking`, detail: news(told) };
}

export function playing(told: Told): Wording {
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

export function settling(told: Told): Wording {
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
  const claim = claimable(told);
  if (claim) return claim;
  if ((resigned & own) !== NOBODY && !risk)
    return {
      headline: ((told.outOfTime ?? NOBODY) & own) === NOBODY ? 'You resigned' : 'Your time ran out',
      detail: `${who} has yet to sign that, and can collect the game later. You can close this page.`,
    };
  const detail = sentences(
    `The ${what} is not final until then.`,
    deliveryText(told, 'It'),
    told.delivery !== 'unsent' && riskText(told),
  );
  return {
    tone: (unsigned & told.away) !== NOBODY && !told.returnWithin ? 'alert' : undefined,
    headline: `Waiting for ${who} to sign`,
    detail,
    isBusy: !told.returnWithin,
  };
}
