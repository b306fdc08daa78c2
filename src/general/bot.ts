import { pick, type Random } from '../engine/random.ts';
import type { Bot, BotLevel } from '../parts/bot.ts';
import type { GameKit, Knowledge } from '../parts/secrets.ts';
import { canChoose, randomChoice, samplingRemedy } from './choices.ts';
import { Search } from './search.ts';

/** How many imagined steps each level may take for one choice. */
const STEPS: Record<BotLevel, number> = { 1: 150, 2: 6000, 3: 120_000 };
/** A step of a game with secrets may hash a commitment, which costs as much as this many plain ones. */
const HIDDEN_STEP_COST = 30;

/** A bot for any game, by Monte Carlo tree search. It is given only what its own seat knows. */
export function generalBot(kit: GameKit): Bot {
  function choose(known: Knowledge, level: BotLevel, random: Random): unknown {
    if (!canChoose(kit)) throw new Error(samplingRemedy(kit));
    if (randomChoice(kit, known, random) === undefined) {
      throw new Error(`Seat ${known.seat} of ${kit.game.name} has no legal input. Run "countersign test".`);
    }
    const steps = STEPS[level] / (kit.secrets ? HIDDEN_STEP_COST : 1);
    const best = new Search(kit, known, random).run(steps);
    return best.length > 0 ? pick(best, random) : randomChoice(kit, known, random);
  }
  return { choose };
}
