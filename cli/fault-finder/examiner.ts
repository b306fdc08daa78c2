import { type CompiledReferee, compileReferee } from '../../src/compiler/index.ts';
import { type Game, randomValue, seededRandom, stepKind, toJson } from '../../src/index.ts';
import {
  bindClaim,
  circuitInputs,
  compileGameCircuits,
  loadWireCalculator,
  type WireCalculator,
} from '../../src/proving/node.ts';
import { type GameFolder, rulesFileOf } from '../games/load-game.ts';
import { compare, type Probe } from '../referee/compare.ts';
import { checkProbe, forfeitProbe, inspectProbe, stepProbe } from '../referee/engine-probes.ts';
import { overAllowance } from '../referee/gas-limits.ts';
import { RevertFinder } from '../referee/revert-finder.ts';
import { type RefereeRunner, startRunner } from '../referee/runner.ts';
import { describeError } from '../terminal/errors.ts';
import type { Fault } from './fault.ts';
import { CHANNEL, type Sighting, type Trial } from './trial.ts';

export interface Costs {
  readonly codeBytes: number;
  /** The most that each of the referee's functions took. */
  readonly gas: Record<string, number>;
  readonly constraints: Record<string, number>;
}

interface Compiled {
  readonly rulesFile: string;
  readonly referee: CompiledReferee;
  readonly calculators: ReadonlyMap<string, WireCalculator>;
  readonly constraints: Record<string, number>;
}

/** Needs no proving keys, so a circuit can be tested before its ceremony. */
export async function compileForExaminer(folder: GameFolder, game: Game): Promise<Compiled> {
  const rulesFile = rulesFileOf(folder);
  const referee = await compileReferee(rulesFile);
  const calculators = new Map<string, WireCalculator>();
  const constraints: Record<string, number> = {};
  for (const [name, circuit] of Object.entries(await compileGameCircuits(folder.folder, game))) {
    calculators.set(name, await loadWireCalculator(circuit.calculator));
    constraints[name] = circuit.constraints;
  }
  return { rulesFile, referee, calculators, constraints };
}

/** Takes what trial games saw through the compiled referee on anvil, and through the circuits. */
export class Examiner {
  readonly costs: Costs;
  readonly #game: Game;
  readonly #runner: RefereeRunner;
  readonly #finder: RevertFinder;
  readonly #calculators: ReadonlyMap<string, WireCalculator>;

  private constructor(game: Game, compiled: Compiled, runner: RefereeRunner) {
    const { rulesFile, referee, calculators, constraints } = compiled;
    this.#game = game;
    this.#runner = runner;
    this.#finder = new RevertFinder(rulesFile, 'Referee');
    this.#calculators = calculators;
    this.costs = { codeBytes: referee.deployedBytecode.length / 2 - 1, gas: {}, constraints };
  }

  static async start(game: Game, compiled: Compiled): Promise<Examiner> {
    return new Examiner(game, compiled, await startRunner(compiled.referee));
  }

  async examine({ sightings }: Trial): Promise<Fault[]> {
    const faults = await Promise.all([this.#firstFaultOnChain(sightings), this.#firstMisfit(sightings)]);
    return faults.flatMap((fault) => fault ?? []);
  }

  async stop(): Promise<void> {
    await Promise.all([this.#runner.stop(), this.#finder.stop()]);
  }

  #probesOf({ played, given, prepared }: Sighting): Probe[] {
    const game = this.#game;
    const { before, after, forfeited } = played;
    if (given.length === 0) return [forfeitProbe(game, before, forfeited), inspectProbe(game, after)];
    const checks = given.flatMap((input, seat) => {
      if (!input) return [];
      const own = checkProbe(game, CHANNEL, before, seat, input, input.kind === 'abstain');
      if (!prepared[seat] || stepKind(game, before) !== 'play') return [own];
      // The two sides must refuse alike too, so any input of the schema is put to both.
      const any = { ...input, input: randomValue(game.input, seededRandom(toJson(before.state))) };
      return [own, checkProbe(game, CHANNEL, before, seat, any, false)];
    });
    return [...checks, stepProbe(game, before, given), inspectProbe(game, after)];
  }

  async #firstFaultOnChain(sightings: readonly Sighting[]): Promise<Fault | undefined> {
    const probes = sightings.flatMap((sighting) =>
      this.#probesOf(sighting).map((probe) => ({ ...probe, sighting })),
    );
    for (const compared of await compare(this.#runner, probes)) {
      const { probe, gas, difference } = compared;
      const { script } = probe.sighting;
      this.costs.gas[probe.name] = Math.max(this.costs.gas[probe.name] ?? 0, gas);
      const excess = overAllowance(probe, compared);
      if (excess) return { kind: 'gas', message: excess, script: script() };
      if (difference)
        return { kind: 'referee', message: await this.#finder.explain(compared), script: script() };
    }
    return undefined;
  }

  async #firstMisfit(sightings: readonly Sighting[]): Promise<Fault | undefined> {
    for (const { prepared, script } of sightings) {
      for (const [seat, answer] of prepared.entries()) {
        if (!answer?.claim.circuit) continue;
        const { claim, witness = {} } = answer;
        try {
          const inputs = circuitInputs(
            this.#game.circuits[claim.circuit],
            bindClaim(claim, CHANNEL, seat),
            witness,
          );
          await (this.#calculators.get(claim.circuit) as WireCalculator)(inputs);
        } catch (error) {
          const message = `Seat ${seat} can't prove its last input in ${claim.circuit}: ${describeError(error)} The signals are ${toJson(claim.signals)}, and the witness is ${toJson(witness)}.`;
          return { kind: 'witness', message, script: script() };
        }
      }
    }
    return undefined;
  }
}
