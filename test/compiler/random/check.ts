import { compileRules } from '../../../src/compiler/referee.ts';
import { translateGame } from '../../../src/compiler/translate.ts';
import { pick, seededEntropy, seededRandom } from '../../../src/index.ts';
import { inNode, onAnvil, resultOf, writeCalculator } from '../calculator.ts';
import { runGame } from '../scratch-game.ts';
import { eraseGuards, GUARDS, SHARED } from './prelude.ts';
import { compileQuickly } from './quick-compile.ts';

const RUNS_EACH = 8;

export const writePrograms = (bodies: string[]) =>
  writeCalculator(eraseGuards(SHARED), bodies.map(eraseGuards));

/** Runs programs on both sides, in one contract. The referee may revert only where a guard throws. */
export async function checkPrograms(bodies: string[], seed: string, pipeline: 'quick' | 'real') {
  const [random, entropy] = [seededRandom(seed), seededEntropy(seed)];
  const file = writePrograms(bodies);
  const compiled =
    (pipeline === 'quick' && compileQuickly(translateGame(file).rules)) || (await compileRules(file));
  const [plain, guarded] = [file, writeCalculator(GUARDS + SHARED, bodies)].map(runGame);
  const number = () => Math.floor((random() - 0.5) * pick([8, 8, 80, 2 ** 16, 2 ** 32], random));
  const bigint = () => entropy() >> pick([0n, 0n, 100n, 250n, 256n], random);
  const calculations = Array.from({ length: bodies.length * RUNS_EACH }, (_, at) => ({
    program: at % bodies.length,
    ...{ x: number(), y: number(), a: bigint(), b: bigint() },
  }));
  const answers = await onAnvil(compiled, plain, calculations);
  const differences = new Map<number, string>();
  for (const [at, calculation] of calculations.entries()) {
    if (answers[at] === undefined && inNode(guarded, calculation) === undefined) continue;
    const [onChain, expected] = [answers[at], inNode(plain, calculation)].map((data) =>
      resultOf(plain, data),
    );
    if (onChain === expected) continue;
    const { program } = calculation;
    differences.set(
      program,
      `${onChain} on chain, ${expected} in Node, for ${Object.entries(calculation).join(' ')}\n${bodies[program]}`,
    );
  }
  const reverts = answers.filter((answer) => answer === undefined).length;
  return { differences: [...differences.values()], runs: answers.length, reverts };
}
