import { encode, type GameKit, type Options, playScript } from '../../src/index.ts';
import { ClientError } from '../model/client-error.ts';
import type { Prelude } from '../model/table-record.ts';
import type { TablePlan } from './types.ts';

/** A plan's first steps as they are stored, once the rules have taken each. */
export function preludeOf(
  { game, secrets }: GameKit,
  plan: TablePlan,
  options: Options,
  hasChain: boolean,
): Prelude {
  const { seats, prelude = [] } = plan;
  if (hasChain || seats.includes('open') || secrets || game.hasChance || game.hasSeals)
    throw new ClientError(
      'usage',
      'Only a local game with no chain, chance or secrets can start from given moves.',
    );
  const script = { seats: seats.length, options, steps: prelude.map((inputs) => ({ inputs })) };
  const { steps, refused } = playScript(game, script);
  if (refused)
    throw new ClientError('usage', `Move ${refused.at + 1} is not legal in this version of ${game.name}.`);
  return steps.map(({ inputs }) =>
    inputs.map((input) => (input === undefined ? undefined : encode(game.input, input))),
  );
}
