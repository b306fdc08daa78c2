import type { CompiledReferee } from '../../src/compiler/index.ts';
import { awaitedSeats, type Game, NOBODY, openingPosition } from '../../src/index.ts';
import { InputError } from '../terminal/errors.ts';
import { forfeitProbe, inspectProbe } from './engine-probes.ts';
import { overAllowance } from './gas-limits.ts';
import { startRunner } from './runner.ts';

/** Throws if even a dispute over the game's opening is more than the adjudicator has gas for. */
export async function checkOpening(game: Game, referee: CompiledReferee): Promise<void> {
  const position = openingPosition(game, {}, game.minSeats);
  const late = awaitedSeats(game, position);
  const calls = [
    inspectProbe(game, position),
    ...(late === NOBODY ? [] : [forfeitProbe(game, position, late)]),
  ];
  const runner = await startRunner(referee);
  const answers = await runner.run(calls).finally(runner.stop);
  for (const [at, answer] of answers.entries()) {
    const problem = overAllowance(calls[at], answer);
    if (problem) throw new InputError(`At the opening of ${game.name}, ${problem}`);
  }
}
