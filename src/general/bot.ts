import { pick, type Random } from '../engine/random.ts';
import type { Bot, BotLevel } from '../parts/bot.ts';
import type { GameKit } from '../parts/kit.ts';
import type { Knowledge } from '../parts/secrets.ts';
import { canChoose, canListInputs, randomChoice, samplingRemedy } from './choices.ts';
import { LookAhead } from './look-ahead.ts';
import { Search } from './search.ts';

/** How many imagined steps each level may take for one choice. */
const STEPS: Record<BotLevel, number> = { 1: 150, 2: 6000, 3: 120_000 };
/** A step of a game with secrets may hash a commitment, which costs as much as this many plain ones. */
const HIDDEN_STEP_COST = 30;
/** With `evaluate`: how many steps ahead each level looks at least, and how many it may imagine to look further. */
const FORESIGHT: Record<BotLevel, [depth: number, steps: number]> = { 1: [1, 0], 2: [2, 0], 3: [2, 20_000] };

/**
 * A bot for any game, by alpha-beta search if it has `evaluate`, and otherwise by Monte Carlo tree search.
 * It is given only what its own seat knows.
 */
export function generalBot(kit: GameKit): Bot {
  const canLookAhead = kit.game.evaluate && !kit.secrets && canListInputs(kit.game);
  function choose(known: Knowledge, level: BotLevel, random: Random): unknown {
    if (!canChoose(kit)) throw new Error(samplingRemedy(kit));
    if (randomChoice(kit, known, random) === undefined) {
      throw new Error(`Seat ${known.seat} of ${kit.game.name} has no legal input. Run "countersign test".`);
    }
    const steps = STEPS[level] / (kit.secrets ? HIDDEN_STEP_COST : 1);
    const lookAhead = new LookAhead(kit.game, known.seat);
    const best =
      canLookAhead && lookAhead.moverIn(known.state) !== undefined
        ? lookAhead.run(known.state, ...FORESIGHT[level])
        : new Search(kit, known, random).run(steps);
    return best.length > 0 ? pick(best, random) : randomChoice(kit, known, random);
  }
  if (!canLookAhead) return { choose };
  return { choose, appraise: (state, seat, played) => new LookAhead(kit.game, seat).appraise(state, played) };
}
