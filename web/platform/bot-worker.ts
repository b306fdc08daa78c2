import { expose } from 'comlink';
import { secureEntropy, seededRandom } from '../../src/engine/random.ts';
import type { BotLevel } from '../../src/parts/bot.ts';
import type { Knowledge } from '../../src/parts/secrets.ts';
import { partsOf } from './catalogue.ts';

async function choose(name: string, level: BotLevel, known: Knowledge): Promise<unknown> {
  const bot = await partsOf(name).bot();
  return bot.default.choose(known, level, seededRandom(String(secureEntropy())));
}

export type ChooseForBot = typeof choose;

expose(choose);
