import { encodeAbi } from '../../cli/referee/abi.ts';
import { transitionProbe } from '../../cli/referee/rule-probes.ts';
import { startRunner } from '../../cli/referee/runner.ts';
import type { CompiledReferee } from '../../src/compiler/referee.ts';
import { decode, type Game } from '../../src/index.ts';
import { gameWith, writeRules } from './scratch-game.ts';

/** The numbers `x` and `y`, and the bigints `a` and `b`. */
export type Operands = { x: number; y: number; a: bigint; b: bigint };
export type Calculation = Operands & { program: number };

/** A game whose step runs one of many function bodies, each of which returns a bigint. */
export function writeCalculator(preamble: string, bodies: string[]) {
  return writeRules(`${preamble}
    function word(n: number): bigint { return BigInt(Math.abs(n)) * 2n + (n < 0 ? 1n : 0n); }
    ${bodies.map((body, at) => `function program${at}(x: number, y: number, a: bigint, b: bigint): bigint {\n${body}\n}`).join('\n')}
    function run({ program, x, y, a, b }) {
      switch (program) {
        ${bodies.map((_, at) => `case ${at}: return program${at}(x, y, a, b);`).join('\n')}
      }
    }
    const Operand = int(-(2 ** 31), 2 ** 31 - 1);
    ${gameWith(`state: struct({ program: uint(999), x: Operand, y: Operand, a: bits(256), b: bits(256) }),
      circuits: { circuit: ['signal'] },
      step(state) { state.a = run(state); return state; }`)}`);
}

const probeOf = (game: Game, before: Calculation) =>
  transitionProbe(game, { before, inputs: [], forfeited: 0 });

/** The result as the ABI has it, or undefined where TypeScript throws. */
export function inNode(game: Game, calculation: Calculation) {
  try {
    return encodeAbi(probeOf(game, calculation).expect());
  } catch {
    return undefined;
  }
}

/** The results as the ABI has them, or undefined where the contract reverts. */
export async function onAnvil(compiled: CompiledReferee, game: Game, calculations: Calculation[]) {
  const runner = await startRunner(compiled);
  try {
    return (await runner.run(calculations.map((each) => probeOf(game, each)))).map(({ data }) => data);
  } finally {
    await runner.stop();
  }
}

export function resultOf(game: Game, data: string | undefined) {
  if (data === undefined) return 'fails';
  const length = Number.parseInt(data.slice(64, 128), 16);
  return (decode(game.state, Buffer.from(data.slice(128, 128 + 2 * length), 'hex')) as Operands).a;
}
