import {
  encode,
  type Game,
  type GameKit,
  type Options,
  type OptionValue,
  openingPosition,
} from '../../src/index.ts';

const MOST_COMBINATIONS = 256;

function valuesOf(spec: Game['options'][string]): readonly OptionValue[] {
  return 'values' in spec ? spec.values : [spec.default, spec.min, spec.max];
}

/** Every combination while they are few. After that, each further option is varied alone. */
function combinationsOf({ options }: Game): Options[] {
  let combinations: Options[] = [{}];
  for (const [name, spec] of Object.entries(options)) {
    const values = valuesOf(spec);
    const varied = combinations.length * values.length <= MOST_COMBINATIONS ? combinations : [{}];
    const others = varied.flatMap((given) => values.slice(1).map((value) => ({ ...given, [name]: value })));
    combinations = [...combinations, ...others];
  }
  return combinations;
}

function openingOf(game: Game, options: Options, seats: number): string {
  try {
    return Buffer.from(encode(game.position, openingPosition(game, options, seats))).toString('hex');
  } catch {
    return 'refused';
  }
}

/** What a stored game rests on that neither referee nor keys hold: how games start, and how secrets are stored. */
export function describeOpenings({ game, secrets }: GameKit): string {
  const seats = Array.from({ length: game.maxSeats - game.minSeats + 1 }, (_, more) => game.minSeats + more);
  const openings = combinationsOf(game).flatMap((options) =>
    seats.map((count) => openingOf(game, options, count)),
  );
  const described = { options: game.options, seats, openings, secret: secrets?.opening };
  return JSON.stringify(described, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
}
