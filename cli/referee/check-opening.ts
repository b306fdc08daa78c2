import type { CompiledReferee } from '../../src/compiler/index.ts';
import { type Game, only, openingPosition } from '../../src/index.ts';
import { InputError } from '../terminal/errors.ts';
import { forfeitProbe, inspectProbe } from './engine-probes.ts';
import { overAllowance } from './gas-limits.ts';
import { type Call, startRunner } from './runner.ts';

/** None if the rules can't make their opening, which is for `countersign test` to explain. */
function openingCalls(game: Game): Call[] {
  try {
    const position = openingPosition(game, {}, game.minSeats);
    return [inspectProbe(game, position), forfeitProbe(game, position, only(0))];
  } catch {
    return [];
  }
}

/** Throws if even a dispute over the game's opening is more than the adjudicator has gas for. */
export async function checkOpening(game: Game, referee: CompiledReferee): Promise<void> {
  const calls = openingCalls(game);
  const runner = await startRunner(referee);
  const answers = await runner.run(calls).finally(runner.stop);
  for (const [at, answer] of answers.entries()) {
    const problem = overAllowance(calls[at], answer);
    if (problem) throw new InputError(`At the opening of ${game.name}, ${problem}`);
  }
}
