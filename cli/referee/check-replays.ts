import { compileRules } from '../../src/compiler/index.ts';
import type { Game, Replayed } from '../../src/index.ts';
import { InputError } from '../terminal/errors.ts';
import { compare } from './compare.ts';
import { RevertFinder } from './revert-finder.ts';
import { ruleProbes, stateProbes } from './rule-probes.ts';
import { startRunner } from './runner.ts';

/** How a game's steps went on chain. */
export interface RefereeReport {
  readonly steps: number;
  /** The gas of the costliest `step`, `roll` or `forfeit`. */
  readonly maxGas: number;
}

export interface ReplayChecker {
  /** Throws at the first step on which the chain and TypeScript differ. */
  check(replayed: Replayed): Promise<RefereeReport>;
  stop(): Promise<void>;
}

const TRANSITIONS = ['step', 'roll', 'forfeit'];

/** Compiles a game's rules, and takes replayed games through them on anvil. */
export async function startReplayChecker(game: Game, rulesFile: string): Promise<ReplayChecker> {
  const runner = await startRunner(await compileRules(rulesFile));
  const finder = new RevertFinder(rulesFile, 'Rules');
  return {
    async check({ line, steps }: Replayed): Promise<RefereeReport> {
      const probes = steps.flatMap((step, at) =>
        [...(at === 0 ? stateProbes(game, step.before) : []), ...ruleProbes(game, step)].map((probe) => ({
          ...probe,
          at,
        })),
      );
      let maxGas = 0;
      for (const compared of await compare(runner, probes)) {
        const { probe, gas, difference } = compared;
        if (difference) {
          throw new InputError(
            `The referee differs on step ${probe.at} of the game on line ${line}: ${await finder.explain(compared)}`,
          );
        }
        if (TRANSITIONS.includes(probe.name)) maxGas = Math.max(maxGas, gas);
      }
      return { steps: steps.length, maxGas };
    },
    async stop(): Promise<void> {
      await Promise.all([runner.stop(), finder.stop()]);
    },
  };
}
