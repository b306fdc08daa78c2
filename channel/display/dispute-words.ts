// A game that has been claimed.

import { NOBODY, union, without } from '../../src/index.ts';
import { namesOf } from './outcome-words.ts';
import { ifLate, news, ownTurn, riskText, sentences, setOf, type Told, type Wording } from './told.ts';
import { clockFace } from './units.ts';

export function refuting(told: Told): Wording {
  const { deadline, now, left, others, away, awaited, own, expected, isCrowded, isClaimant } = told;
  const unsigned = without(expected?.unsigned ?? NOBODY, own);
  const opens = clockFace(((deadline?.playOpensAt ?? now) - now) / 1000);
  const wait =
    (awaited & own) !== NOBODY
      ? `Play goes on in ${opens}, and it is your move: you have ${left} in all.`
      : (others & away) !== NOBODY
        ? `${namesOf(told, others & away)} can still come back and move in the next ${left}. If not, ${ifLate(told)}.`
        : `Play goes on in ${opens}, from the last move that everyone signed.`;
  return {
    tone: 'alert',
    headline: isCrowded
      ? 'The game is paused'
      : isClaimant
        ? 'You have claimed the game'
        : 'The win has been asked for',
    detail: sentences(
      unsigned !== NOBODY && `${namesOf(told, unsigned)} has not signed the result, so it is not final.`,
      wait,
      riskText(told),
    ),
  };
}

export function forced(told: Told): Wording {
  const { deadline, now, left, toChoose, awaited, awaitedFor, others, away, own, bots, misbehaving } = told;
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
  const next = (told.resigned & own) !== NOBODY ? 'the game stays open: you have resigned' : ifLate(told);
  return {
    tone,
    headline: `Last chance for ${namesOf(told, others)}`,
    detail: sentences(`With no move in ${left}, ${next}.`, riskText(told)),
  };
}
