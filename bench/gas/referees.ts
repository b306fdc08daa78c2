import { compare, type Probe } from '../../cli/referee/compare.ts';
import { checkProbe, inspectProbe, stepProbe } from '../../cli/referee/engine-probes.ts';
import { startRunner } from '../../cli/referee/runner.ts';
import empires from '../../games/empires/rules.ts';
import reversi from '../../games/reversi/rules.ts';
import { legalSquares } from '../../games/reversi/squares.ts';
import type { CompiledReferee } from '../../src/compiler/referee.ts';
import { blank, openingPosition, pick, playStep, seededRandom } from '../../src/index.ts';
import { percentile } from '../benchmark.ts';
import { costliestRound } from './costliest-round.ts';

const REVERSI_GAMES = 20;

/** The referee's own work for each call, which must answer as the TypeScript does. */
async function gasOfProbes(referee: CompiledReferee, probes: Probe[]): Promise<number[]> {
  const runner = await startRunner(referee);
  const results = await compare(runner, probes).finally(runner.stop);
  const wrong = results.find(({ difference }) => difference);
  if (wrong) throw new Error(wrong.difference);
  return results.map(({ gas }) => gas);
}

export type ReversiGas = Record<
  'reversiStepMedian' | 'reversiStepMax' | 'reversiCheckMedian' | 'reversiInspectMedian',
  number
>;

/** Every step of seeded random games. `step` flips, passes and ends the game. */
export async function measureReversi(referee: CompiledReferee): Promise<ReversiGas> {
  const random = seededRandom('gas');
  const probes: Probe[] = [];
  for (let game = 0; game < REVERSI_GAMES; game++) {
    for (let position = openingPosition(reversi, {}, 2); !position.state.over; ) {
      const { mover } = position.state;
      const input = {
        ...blank(reversi.stepInput),
        input: { square: pick(legalSquares(position.state), random) },
      };
      const given = [0, 1].map((seat) => (seat === mover ? input : undefined));
      probes.push(
        checkProbe(reversi, 1n, position, mover, input, false),
        stepProbe(reversi, position, given),
      );
      position = playStep(reversi, position, given).after;
      probes.push(inspectProbe(reversi, position));
    }
  }
  const gas = await gasOfProbes(referee, probes);
  const of = (name: string): number[] => gas.filter((_, index) => probes[index].name === name);
  return {
    reversiStepMedian: percentile(of('step'), 0.5),
    reversiStepMax: percentile(of('step'), 1),
    reversiCheckMedian: percentile(of('check'), 0.5),
    reversiInspectMedian: percentile(of('inspect'), 0.5),
  };
}

export async function measureEmpires(referee: CompiledReferee): Promise<number> {
  const { before, inputs } = costliestRound('dice');
  const [gas] = await gasOfProbes(referee, [stepProbe(empires, before, inputs)]);
  return gas;
}
