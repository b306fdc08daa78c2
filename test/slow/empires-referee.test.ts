import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { costliestRound } from '../../bench/gas/costliest-round.ts';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { compare } from '../../cli/referee/compare.ts';
import { stepProbe } from '../../cli/referee/engine-probes.ts';
import { startRunner } from '../../cli/referee/runner.ts';
import empires from '../../games/empires/rules.ts';
import { compileReferee } from '../../src/compiler/referee.ts';

/** Each duel costs a troop, and each territory keeps one. */
const MOST_DUELS = 42 * 62;
let referee;
let runner;

beforeAll(async () => {
  referee = await compileReferee(join(PACKAGE_ROOT, 'games/empires/rules.ts'));
  runner = await startRunner(referee);
});
afterAll(() => runner?.stop());

test("the referee is within the EVM's limit on code size", () => {
  expect((referee.deployedBytecode.length - 2) / 2).toBeLessThan(24_576);
});

test.each(['dice', 'coin'])(
  'the costliest round with %s fits 8 million gas, even at the most duels there can be',
  async (battle) => {
    const { before, inputs, episodes } = costliestRound(battle);
    const duels = episodes.flatMap((episode) => episode.duels).length;
    const [{ gas, difference }] = await compare(runner, [stepProbe(empires, before, inputs)]);
    expect([episodes.length, difference]).toEqual([32, undefined]);
    expect(duels).toBeGreaterThan(0.9 * MOST_DUELS);
    expect((gas * MOST_DUELS) / duels).toBeLessThan(8_000_000);
  },
);
