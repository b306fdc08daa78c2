import type { Game } from './game.ts';
import type { Secrets } from './secrets.ts';

/** All that is needed to hold a seat in a game. Without `secrets`, a choice is an input. */
export interface GameKit {
  readonly game: Game;
  readonly secrets?: Secrets;
}

/** A game with private rules brings its own secrets. */
export function kitOf({ game, secrets = game.secrets }: GameKit): GameKit {
  return { game, secrets };
}
