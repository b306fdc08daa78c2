import { expose } from 'comlink';
import type { Appraisal, Bot, BotLevel, Knowledge, Seat } from '../../src/index.ts';
import { secureEntropy, seededRandom } from '../../src/index.ts';
import { partsOf } from './catalogue.ts';

async function botOf(name: string): Promise<Bot> {
  return (await partsOf(name).bot()).default;
}

const bots = {
  async choose(name: string, level: BotLevel, known: Knowledge): Promise<unknown> {
    return (await botOf(name)).choose(known, level, seededRandom(String(secureEntropy())));
  },
  /** Undefined if the game's bot can't. */
  async appraise(name: string, state: unknown, seat: Seat, played: unknown): Promise<Appraisal | undefined> {
    return (await botOf(name)).appraise?.(state, seat, played);
  },
};

export type Bots = typeof bots;

expose(bots);
