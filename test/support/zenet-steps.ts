import bot from '../../games/zenet/bot.ts';
import zenet from '../../games/zenet/rules.ts';
import secrets from '../../games/zenet/secrets.ts';
import { knowledgeOf, type Prepared, prepareAutomatic, prepareChoice } from '../../src/engine/prepare.ts';
import { awaitedSeats, isOver } from '../../src/engine/steps.ts';
import {
  type Bot,
  type GameKit,
  openingPosition,
  type Played,
  playStep,
  seatList,
  seededEntropy,
  seededRandom,
} from '../../src/index.ts';

export interface ZenetStep extends Played {
  /** The awaited seats' inputs, with their claims and witnesses. */
  readonly prepared: readonly (Prepared & { seat: number })[];
}

/** Every step of a seeded random game of Zenet in this channel, with nothing proved or signed. */
export function* zenetSteps(channel: bigint, seed: number): Generator<ZenetStep> {
  const kit = { game: zenet, secrets } as GameKit;
  const [entropy, random, kept] = [seededEntropy(seed), seededRandom(seed), new Map<bigint, Uint8Array>()];
  for (let position = openingPosition(kit.game, {}, 2); !isOver(kit.game, position); ) {
    const prepared = seatList(awaitedSeats(kit.game, position)).map((seat) => {
      const standpoint = { kit, channel, position, seat, secrets: kept };
      const own =
        prepareAutomatic(standpoint, entropy) ??
        prepareChoice(standpoint, (bot as Bot).choose(knowledgeOf(standpoint), 1, random), entropy);
      if ('refused' in own) throw new Error(`The bot's move is refused: ${own.refused}.`);
      for (const { commitment, bytes } of own.secrets) kept.set(commitment, bytes);
      return { ...own, seat };
    });
    const inputs = [0, 1].map((seat) => prepared.find((own) => own.seat === seat)?.input);
    const played = playStep(kit.game, position, inputs);
    yield { ...played, prepared };
    position = played.after;
  }
}
