import { type Bot, type BotLevel, pick, type Random } from '../../src/index.ts';
import { campaign, type Doctrine } from './bot/campaign.ts';
import { Levy } from './bot/levy.ts';
import type { Opening } from './fog.ts';
import { MAPS } from './maps.ts';
import type { Known, Plan } from './plan.ts';
import type { Board } from './state.ts';

const DOCTRINES: Readonly<Record<2 | 3, Doctrine>> = {
  2: { nerves: [0.8, 0.6], looksAhead: false },
  3: { nerves: [0.6], looksAhead: true },
};

function blunder(known: Known, random: Random): Plan {
  const levy = new Levy(known);
  while (levy.unspent > 0) levy.raise(pick(levy.own, random), random() < 0.3);
  for (let tries = levy.marchesLeft / 2; tries > 0; tries--) {
    const from = pick(levy.own, random);
    const to = pick(MAPS[known.state.map].neighbours[from], random);
    const troops = Math.ceil(levy.spare[from] * random());
    if (levy.canMarch(from) && troops > 0) levy.march(from, to, troops);
  }
  return levy.plan;
}

/** Level 1 plays at random, level 2 attacks where the odds in sight are good, and level 3 plays for regions. */
function choose(known: Known, level: BotLevel, random: Random): Plan {
  return level === 1 ? blunder(known, random) : campaign(known, DOCTRINES[level], random);
}

const bot: Bot<Board, Opening, Plan> = { choose };
export default bot;
