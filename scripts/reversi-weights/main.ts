// Writes games/reversi/bot/weights.json: `npx tsx scripts/reversi-weights/main.ts`.
// The weights start at zero and are learnt by TD(λ) from seeded games against themselves, so no outside data goes in.

import { writeFileSync } from 'node:fs';
import { bestMove } from '../../games/reversi/bot/best-move.ts';
import { features, findFeatures, SLOTS } from '../../games/reversi/bot/features.ts';
import { DISC } from '../../games/reversi/bot/guess.ts';
import { afterMove, countEmpty, type Halves, halvesOf, listMoves } from '../../games/reversi/bot/halves.ts';
import { Search, UNLIMITED } from '../../games/reversi/bot/search.ts';
import reversi from '../../games/reversi/rules.ts';
import { pick, seededRandom } from '../../src/index.ts';

const GAMES = 200_000;
/** How much of a position's target comes from the rest of the game, and not from its own search. */
const LAMBDA = 0.7;
const RANDOM_OPENING = 6;
const EXPLORATION = 0.06;
const SOLVED_FROM = 7;

const random = seededRandom('reversi weights');
/** In discs. The games are played by their rounded form, as the bot's are. */
const learnt = new Float64Array(2 * SLOTS);
const weights = new Int8Array(2 * SLOTS);
const [black, white] = reversi.setup({}, 2).discs;

/** Moves the position's guess towards `target`. */
function learn(position: Halves, target: number, rate: number): void {
  const early = findFeatures(...position) / 64;
  let error = target;
  for (const slot of features) error -= learnt[2 * slot] * early + learnt[2 * slot + 1] * (1 - early);
  for (const slot of features) {
    adjust(2 * slot, rate * error * early);
    adjust(2 * slot + 1, rate * error * (1 - early));
  }
}

function adjust(at: number, change: number): void {
  learnt[at] = Math.max(-31, Math.min(31, learnt[at] + change));
  weights[at] = Math.round(4 * learnt[at]);
}

/** Plays on from a position, learns from each on the way back, and returns the lead of the seat to move. */
function playOut(search: Search, position: Halves, rate: number): number {
  const empties = countEmpty(...position);
  const squares = listMoves(position);
  const passed: Halves = [position[2], position[3], position[0], position[1]];
  let target: number;
  if (empties <= SOLVED_FROM || (squares.length === 0 && listMoves(passed).length === 0)) {
    search.budget = UNLIMITED;
    target = search.worthOf(position, empties) / DISC;
  } else if (squares.length === 0) {
    target = -playOut(search, passed, rate);
  } else {
    const best = bestMove(search, position, squares, { positions: 0, exactFrom: 0 });
    const explores = empties > 60 - RANDOM_OPENING || random() < EXPLORATION;
    const later = -playOut(search, afterMove(position, explores ? pick(squares, random) : best.square), rate);
    // What follows a random move says nothing about the position before it.
    const weight = explores ? 0 : LAMBDA;
    target = weight * later + ((1 - weight) * best.worth) / DISC;
  }
  learn(position, target, rate);
  return target;
}

const search = new Search(weights, 8);
for (let game = 0; game < GAMES; game++) {
  playOut(search, halvesOf(black, white), 0.001 + 0.02 * (1 - game / GAMES) ** 2);
}
writeFileSync(
  new URL('../../games/reversi/bot/weights.json', import.meta.url),
  `${JSON.stringify(Buffer.from(weights.buffer).toString('base64'))}\n`,
);
