import { expose } from 'comlink';
import type { BotLevel, Knowledge } from '../../src/index.ts';
import { secureEntropy, seededRandom } from '../../src/index.ts';
import { partsOf } from './catalogue.ts';

async function choose(name: string, level: BotLevel, known: Knowledge): Promise<unknown> {
  const bot = await partsOf(name).bot();
  return bot.default.choose(known, level, seededRandom(String(secureEntropy())));
}

export type ChooseForBot = typeof choose;

expose(choose);
