// A standing in a player's words.

import { countSeats, NOBODY, without } from '../../src/index.ts';
import type { Standing } from '../model/standing.ts';
import { forced, refuting } from './dispute-words.ts';
import { invited, seating, starting } from './lobby-words.ts';
import { causeText, hearsayText, outcomeHeadline, payoutText } from './outcome-words.ts';
import { playing, settling } from './play-words.ts';
import { type Reader, riskText, sentences, setOf, type Told, type Wording } from './told.ts';
import { clockFace } from './units.ts';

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
    detail:
      'If the server holds no invitation, the host must open the table again. This page then goes on by itself.',
    isBusy: true,
  }),
  invited,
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
      ((told.putOut ?? NOBODY) & told.own) !== NOBODY &&
        sentences(
          'You kept the game waiting, so it went on without you.',
          hearsayText(told, told.putOut ?? NOBODY),
        ),
      ((told.outOfTime ?? NOBODY) & told.own) !== NOBODY && 'Your time ran out.',
      told.deadline && `The game is in a dispute, with ${told.left} to go.`,
      riskText(told) ||
        `You can close this page${told.putOut ? '' : ', or watch on'}. Nobody is waiting for you.`,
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

function describerOf({
  stage,
  awaitedFor,
  isCatchingUp,
  isOffline,
  toChoose,
}: Standing): (told: Told) => Wording {
  if (awaitedFor === 'finality') return confirming;
  const isOffChain = ['opening', 'funding', 'playing', 'settling'].includes(stage);
  if (isCatchingUp && isOffChain && !isOffline && toChoose === NOBODY)
    return () => ({ headline: 'Looking for news', isBusy: true });
  return STAGES[stage];
}

export function describeStanding(standing: Standing, reader: Reader): Wording {
  const { mine, misbehaving, awaited, names, out, deadline } = standing;
  const own = without(setOf(mine), misbehaving);
  return describerOf(standing)({
    ...standing,
    ...reader,
    own,
    others: without(awaited, own),
    isCrowded: names.length - countSeats(out) > 2,
    left: deadline ? clockFace((deadline.at - reader.now) / 1000) : 'a moment',
  });
}
