import { awaitedSeats, outSeats, stepKind } from '../../src/engine/steps.ts';
import { decode, type Game, NOBODY, openingPosition, type Played, seatsWith } from '../../src/index.ts';
import { shownNames } from '../model/names.ts';
import { bareStanding, payoutsOf, type Standing } from '../model/standing.ts';
import { playInputs } from '../protocol/inputs.ts';
import { matchOf } from '../protocol/match.ts';
import { forfeitIn, isDecision, outcomeOf } from '../protocol/outcome.ts';
import type { Transcript } from './format.ts';
import { stepEntries } from './history.ts';
import { isTimeNote } from './public-entries.ts';

/** Where a trusted log leaves its game, for someone who has no seat in it. */
export function standingOfLog(game: Game, { terms, entries }: Transcript): Standing {
  const { stake, options, seats } = terms;
  const steps = stepEntries(entries);
  const playedAt = (index: number): Played =>
    playInputs(
      game,
      decode(game.position, steps[index - 1].state),
      steps[index].inputs,
      steps[index].timedOut,
    );
  const last = steps.at(-1);
  const position = last ? decode(game.position, last.state) : openingPosition(game, options, seats.length);
  const forfeit = last && steps.length > 1 ? forfeitIn(last, playedAt(steps.length - 1)) : undefined;
  const closing = entries.findLast((entry) => entry.type === 'closing');
  // A Result lapses if the game goes on in a dispute.
  const latest = entries.findLast(({ type }) => type === 'result' || type === 'step');
  const reached = outcomeOf(matchOf(game, terms), {
    position,
    forfeit,
    closing,
    begun: steps.some((_, index) => index > 0 && isDecision(playedAt(index))),
    agreed: latest?.type === 'result' ? latest.result.shares : undefined,
  });
  const outcome = closing || stake === 0n ? reached : undefined;
  const stage = outcome ? 'over' : reached ? 'settling' : last ? 'playing' : 'opening';
  const payouts = payoutsOf(stake, outcome);
  return {
    ...bareStanding(stage, shownNames(seats.map(({ name }) => name))),
    turn: last?.turn ?? 0,
    step: stepKind(game, position),
    awaited: reached ? NOBODY : awaitedSeats(game, position),
    awaitedFor: 'input',
    out: outSeats(game, position),
    forfeit,
    outOfTime: seatsWith(
      seats.map((_, seat) => entries.some((entry) => isTimeNote(entry) && entry.seat === seat)),
    ),
    expected: reached && !outcome ? { outcome: reached, unsigned: NOBODY } : undefined,
    outcome,
    money:
      stake > 0n
        ? { stake, place: payouts ? 'paid' : 'adjudicator', atStake: 0n, owed: 0n, payouts }
        : undefined,
  };
}
