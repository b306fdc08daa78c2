import empiresBot from '../../games/empires/bot.ts';
import type { Known as EmpiresKnown } from '../../games/empires/plan.ts';
import empires from '../../games/empires/rules.ts';
import empiresSecrets from '../../games/empires/secrets.ts';
import reversiBot from '../../games/reversi/bot.ts';
import reversi, { type Board } from '../../games/reversi/rules.ts';
import { legalChoices, resolve, type Known as ZenetKnown } from '../../games/zenet/choices.ts';
import zenet from '../../games/zenet/rules.ts';
import zenetSecrets from '../../games/zenet/secrets.ts';
import { type GameKit, type Knowledge, type Options, pick } from '../../src/index.ts';

/** A game that random players can play with no proof. */
export interface ProoflessGame {
  readonly kit: GameKit;
  readonly seats: number;
  readonly options?: Options;
  /** Undefined where every choice would lead to a proof, which ends the game here. */
  choose(known: Knowledge): unknown;
}

export const REVERSI: ProoflessGame = {
  kit: { game: reversi },
  seats: 2,
  choose: (known: Knowledge<Board, undefined>) => reversiBot.choose(known, 1, Math.random),
};

export const ZENET: ProoflessGame = {
  kit: { game: zenet, secrets: zenetSecrets },
  seats: 2,
  choose(known: ZenetKnown) {
    const open = legalChoices(known).filter((choice) => resolve(known, choice)?.hidden === 0n);
    return open.length > 0 ? pick(open, Math.random) : undefined;
  },
};

export function empiresFor(seats: number): ProoflessGame {
  return {
    kit: { game: empires, secrets: empiresSecrets },
    seats,
    options: { map: 'world', battle: 'dice', fog: false },
    choose: (known: EmpiresKnown) => empiresBot.choose(known, 1, Math.random),
  };
}
