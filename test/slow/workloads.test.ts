import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findGame } from '../../cli/games/load-game.ts';
import { loadBot, loadKit } from '../../cli/games/load-kit.ts';
import { compare } from '../../cli/referee/compare.ts';
import { checkProbe, inspectProbe, stepProbe } from '../../cli/referee/engine-probes.ts';
import { type RefereeRunner, startRunner } from '../../cli/referee/runner.ts';
import { compileReferee } from '../../src/compiler/referee.ts';
import { knowledgeOf, prepareAutomatic, prepareChoice } from '../../src/engine/prepare.ts';
import { awaitedSeats, isOver } from '../../src/engine/steps.ts';
import {
  openingPosition,
  playStep,
  resolveOptions,
  seatList,
  seededEntropy,
  seededRandom,
} from '../../src/index.ts';

const CHANNEL = 1n;

/** What a seeded game between bots asks of each seat, if it is all played on chain and that seat takes every step. */
async function measureWorkload(runner: RefereeRunner, kit, bot, options, seats: number, seed: number) {
  const { game } = kit;
  const [entropy, random, secrets] = [seededEntropy(seed), seededRandom(seed), new Map()];
  const work = Array.from({ length: seats }, () => ({ steps: 0, inputs: 0, proofs: 0, refereeGas: 0 }));
  const probes = [];
  const payers = [];
  for (let position = openingPosition(game, options, seats); !isOver(game, position); ) {
    const given = Array(seats).fill(undefined);
    for (const seat of seatList(awaitedSeats(game, position))) {
      const standpoint = { kit, channel: CHANNEL, position, seat, secrets };
      const own =
        prepareAutomatic(standpoint, entropy) ??
        prepareChoice(standpoint, bot.choose(knowledgeOf(standpoint), 1, random), entropy);
      if ('refused' in own) throw new Error(`The bot's move is refused: ${own.refused}.`);
      for (const { commitment, bytes } of own.secrets) secrets.set(commitment, bytes);
      given[seat] = own.input;
      work[seat].inputs++;
      if (own.claim.circuit !== '') work[seat].proofs++;
      probes.push(checkProbe(game, CHANNEL, position, seat, own.input, false));
      payers.push([work[seat]]);
    }
    probes.push(stepProbe(game, position, given));
    position = playStep(game, position, given).after;
    probes.push(inspectProbe(game, position));
    payers.push(work, work);
    for (const seat of work) seat.steps++;
  }
  for (const [index, { gas }] of (await compare(runner, probes)).entries())
    for (const seat of payers[index]) seat.refereeGas += gas;
  return work;
}

test.each([
  ['reversi', {}, 2],
  ['zenet', {}, 2],
  ['empires', {}, 2],
  ['empires', { map: 'world', battle: 'dice' }, 4],
  ['empires', { fog: false, rounds: 5 }, 3],
])("the workload in %s's guide is that of a long game, with %o and %i seats", async (name, chosen, seats) => {
  const [kit, bot] = [await loadKit(findGame(name)), await loadBot(findGame(name))];
  const { default: guide } = await import(`../../games/${name}/guide.ts`);
  const runner = await startRunner(
    await compileReferee(fileURLToPath(new URL(`../../games/${name}/rules.ts`, import.meta.url))),
  );
  onTestFinished(runner.stop);
  const options = resolveOptions(kit.game.options, chosen);
  const measured = [];
  for (let seed = 0; seed < 8; seed++)
    measured.push(...(await measureWorkload(runner, kit, bot, options, seats, seed)));
  for (const [figure, claimed] of Object.entries(guide.workload(options, seats))) {
    const most = Math.max(...measured.map((work) => work[figure]));
    expect(claimed, figure).toBeGreaterThanOrEqual(most);
    expect(claimed, figure).toBeLessThanOrEqual(2 * most);
  }
});
