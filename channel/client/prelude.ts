import {
  blank,
  copy,
  encode,
  type GameKit,
  has,
  isAccepted,
  NOBODY,
  type Options,
  openingPosition,
} from '../../src/index.ts';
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
  let { state } = openingPosition(game, options, seats.length);
  return prelude.map((given, turn) => {
    const awaited = game.awaited(state);
    const inputs = seats.map((_, seat) => (has(awaited, seat) ? given[seat] : undefined));
    const isLegal = (input: unknown, seat: number): boolean =>
      !has(awaited, seat) || (input !== undefined && isAccepted(game.check(state, seat, input)));
    if (awaited === NOBODY || !inputs.every(isLegal))
      throw new ClientError('usage', `Move ${turn + 1} is not legal in this version of ${game.name}.`);
    const encoded = inputs.map((input) => (input === undefined ? undefined : encode(game.input, input)));
    state = game.step(
      state,
      blank(game.inputs).map((none, seat) => copy(game.input, inputs[seat] ?? none)),
    );
    return encoded;
  });
}
