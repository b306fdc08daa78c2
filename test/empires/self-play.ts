import bot from '../../games/empires/bot.ts';
import { Run } from '../../games/empires/run.ts';
import { has, seededEntropy, seededRandom } from '../../src/index.ts';
import { GRID } from './boards.ts';

/** A whole game between bots of these levels. `resigns` is each seat's chance of forfeiting in a round. */
export function selfPlay(options, levels: number[], seed: number, resigns = 0) {
  const [entropy, random] = [seededEntropy(seed), seededRandom(seed)];
  const run = new Run({ ...GRID, ...options }, levels.length, entropy(), entropy);
  while (run.board.phase !== 'over') {
    const orders = levels.map((level, seat) => {
      if (!has(run.board.playing, seat)) return undefined;
      return random() < resigns ? 'forfeit' : bot.choose(run.knownTo(seat), level, random);
    });
    const refused = run.playRound({ orders, roll: entropy() });
    if (refused) throw new Error(`A bot's plan was refused in game ${seed}: ${refused}.`);
  }
  return run;
}
