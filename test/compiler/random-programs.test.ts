import { expect, test } from 'vitest';
import { seededRandom } from '../../src/index.ts';
import { checkPrograms } from './random/check.ts';
import { programMaker } from './random/program.ts';

const A_CONTRACT = { quick: 100, real: 10 };
/** For a longer run: COMPILER_SEED=other COMPILER_QUICK=20000 COMPILER_REAL=500 */
const { COMPILER_SEED: seed = 'first', COMPILER_QUICK = 200, COMPILER_REAL = 10 } = process.env;

const contracts = (pipeline: 'quick' | 'real', programs: number) =>
  Array.from({ length: Math.ceil(programs / A_CONTRACT[pipeline]) }, (_, number) => ({ pipeline, number }));

async function expectSame(bodies: string[], seed: string, pipeline: 'quick' | 'real') {
  const { differences, runs, reverts } = await checkPrograms(bodies, seed, pipeline);
  expect(differences.length, differences.join('\n\n')).toBe(0);
  expect(reverts).toBeLessThan(runs / 2);
}

test('every production of the grammar gives the same results in Node and on anvil', async () => {
  await expectSame(programMaker(seededRandom(seed), true).tour(), seed, 'quick');
});

test.each([...contracts('real', Number(COMPILER_REAL)), ...contracts('quick', Number(COMPILER_QUICK))])(
  'random programs give the same results in Node and on anvil ($pipeline contract $number)',
  async ({ pipeline, number }) => {
    const own = `${seed} ${pipeline} ${number}`;
    const { next } = programMaker(seededRandom(own), number % 4 !== 1);
    await expectSame(Array.from({ length: A_CONTRACT[pipeline] }, next), own, pipeline);
  },
  600_000,
);
