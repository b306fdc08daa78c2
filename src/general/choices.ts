import { type Entropy, pick, type Random } from '../engine/random.ts';
import type { Game } from '../parts/game.ts';
import type { GameKit } from '../parts/kit.ts';
import type { Knowledge } from '../parts/secrets.ts';
import { encode } from '../schema/codec.ts';
import { allValues, countValues, MAX_LISTED, randomValue } from '../schema/enumerate.ts';
import type { Shape } from '../schema/shapes.ts';
import type { Seat } from '../subset/seats.ts';
import { isAccepted } from '../subset/verdict.ts';

/** How many samples may be refused in a row before a seat counts as having no legal input. */
const MAX_SAMPLES = 1000;
/** Most inputs of most games are legal, so a few guesses usually save checking them all. */
const GUESSES = 8;

const listed = new WeakMap<Shape, readonly unknown[] | undefined>();

/** Every input that the schema allows, legal or not; undefined where they are too many. The inputs are shared. */
function allInputs({ input }: Game): readonly unknown[] | undefined {
  if (!listed.has(input)) listed.set(input, countValues(input) <= MAX_LISTED ? allValues(input) : undefined);
  return listed.get(input);
}

/** Every legal input of an awaited seat; undefined where the game can only sample them. */
export function legalInputs(game: Game, state: unknown, seat: Seat): unknown[] | undefined {
  return (
    game.moves?.(state, seat) ??
    allInputs(game)?.filter((input) => isAccepted(game.check(state, seat, input)))
  );
}

export function canListInputs(game: Game): boolean {
  return Boolean(game.moves ?? allInputs(game));
}

/** Every legal choice of an awaited seat; undefined where the game can only sample them. */
export function legalChoices({ game, secrets }: GameKit, known: Knowledge): unknown[] | undefined {
  return secrets ? secrets.choices?.(known) : legalInputs(game, known.state, known.seat);
}

/** Whether the game lists its choices or says how to sample one. */
export function canChoose({ game, secrets }: GameKit): boolean {
  return Boolean(secrets ? (secrets.choices ?? secrets.sample) : (game.sample ?? canListInputs(game)));
}

export function samplingRemedy({ game, secrets }: GameKit): string {
  return secrets
    ? `The choices of ${game.name} are secret. Add sample(known, random) or choices(known) to its secrets.ts.`
    : `${game.name} has more than ${MAX_LISTED} inputs, too many to list. Add sample(state, seat, random) or moves(state, seat) to its rules.`;
}

/** Predictable words, for salts and rolls in games that are only imagined. */
export function pretendEntropy(random: Random): Entropy {
  return () => (BigInt(Math.floor(random() * 2 ** 32)) << 224n) | BigInt(Math.floor(random() * 2 ** 32));
}

/** A random input that the public rules accept, whatever proof it may need. */
export function randomInput(game: Game, state: unknown, seat: Seat, random: Random): unknown {
  const isLegal = (input: unknown): boolean => isAccepted(game.check(state, seat, input));
  const moves = game.sample ? undefined : game.moves?.(state, seat);
  if (moves) return moves.length > 0 ? pick(moves, random) : undefined;
  const all = allInputs(game);
  for (let tries = all ? GUESSES : MAX_SAMPLES; tries > 0; tries--) {
    const input = all
      ? pick(all, random)
      : (game.sample?.(state, seat, random) ?? randomValue(game.input, random));
    // Rules are written for inputs within their schema, which a sampler may miss.
    if (!all) encode(game.input, input);
    if (isLegal(input)) return input;
  }
  const legal = all?.filter(isLegal);
  return legal?.length ? pick(legal, random) : undefined;
}

/** A random legal choice of an awaited seat; undefined if none is found. */
export function randomChoice(kit: GameKit, known: Knowledge, random: Random): unknown {
  const { game, secrets } = kit;
  if (!secrets) return randomInput(game, known.state, known.seat, random);
  const legal = secrets.choices?.(known);
  if (legal) return legal.length > 0 ? pick(legal, random) : undefined;
  for (let tries = 0; secrets.sample && tries < MAX_SAMPLES; tries++) {
    const choice = secrets.sample(known, random);
    const concealed = secrets.conceal(known, choice, pretendEntropy(random));
    if (!('refused' in concealed) && isAccepted(game.check(known.state, known.seat, concealed.input)))
      return choice;
  }
  return undefined;
}
