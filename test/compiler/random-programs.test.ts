import { expect, test } from 'vitest';
import { pick, seededEntropy, seededRandom } from '../../src/index.ts';
import { inNode, onAnvil, resultOf, writeCalculator } from './calculator.ts';
import { eraseGuards, GUARDS, randomProgram, SHARED, SUMMARY } from './random-program.ts';
import { importGame } from './scratch-game.ts';

const PROGRAMS = 24;
const RUNS_EACH = 40;
/** COMPILER_SEEDS=a,b,c runs other programs. */
const SEEDS = (process.env.COMPILER_SEEDS ?? 'first').split(',');

test.each(SEEDS)('random programs give the same results in Node and on anvil (seed %s)', async (seed) => {
  const random = seededRandom(seed);
  const entropy = seededEntropy(seed);
  const bodies = Array.from({ length: PROGRAMS }, () => randomProgram(random));
  const file = writeCalculator(eraseGuards(SHARED + SUMMARY), bodies.map(eraseGuards));
  const plain = await importGame(file);
  const guarded = await importGame(writeCalculator(GUARDS + SHARED + SUMMARY, bodies));
  const number = () => Math.floor((random() - 0.5) * pick([8, 80, 2 ** 16, 2 ** 32], random));
  const bigint = () => entropy() >> pick([0n, 0n, 100n, 250n, 256n], random);
  const calculations = Array.from({ length: PROGRAMS * RUNS_EACH }, (_, at) => ({
    program: at % PROGRAMS,
    ...{ x: number(), y: number(), a: bigint(), b: bigint() },
  }));
  const answers = await onAnvil(file, plain, calculations);
  for (const [at, calculation] of calculations.entries()) {
    const mayRevert = inNode(guarded, calculation) === undefined;
    if (mayRevert && answers[at] === undefined) continue;
    const context = `${Object.entries(calculation).join(' ')}\n${eraseGuards(bodies[calculation.program])}`;
    expect(resultOf(plain, answers[at]), context).toBe(resultOf(plain, inNode(plain, calculation)));
  }
  const reverts = answers.filter((answer) => answer === undefined).length;
  expect(reverts).toBeGreaterThan(0);
  expect(reverts).toBeLessThan(answers.length / 2);
});
