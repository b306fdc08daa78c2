// Plays the hard Reversi bot against another version of it, such as a release's in a second checkout:
// `npx tsx scripts/reversi-match/main.ts ../other/games/reversi/bot.ts [POSITIONS]`.
// Each of 50 random openings is played with both colours. POSITIONS replaces this bot's budget for a move.

import { pathToFileURL } from 'node:url';
import { countDiscs } from '../../games/reversi/bitboard.ts';
import bot, { bestSquare } from '../../games/reversi/bot.ts';
import reversi, { type Board, type Placement } from '../../games/reversi/rules.ts';
import { seededRandom } from '../../src/index.ts';

const GAMES = 100;
const OPENING_MOVES = 6;

const [path, positions] = process.argv.slice(2);
const rival: typeof bot = (await import(pathToFileURL(path).href)).default;

function play(game: number, seconds: number[][]): number {
  const random = seededRandom(`opening ${game >> 1}`);
  const ownSeat = game % 2;
  function choose(state: Board, move: number): Placement {
    const known = { state, seat: state.mover, opening: undefined };
    if (move < OPENING_MOVES) return bot.choose(known, 1, random);
    const isOwn = state.mover === ownSeat;
    const start = process.cpuUsage();
    const placement =
      isOwn && positions
        ? { square: bestSquare(state, { positions: Number(positions), exactFrom: 16 }, random) }
        : (isOwn ? bot : rival).choose(known, 3, random);
    seconds[Number(!isOwn)].push(process.cpuUsage(start).user / 1e6);
    return placement;
  }
  let board = reversi.setup({}, 2);
  for (let move = 0; !board.over; move++) board = reversi.step(board, Array(2).fill(choose(board, move)));
  return countDiscs(board.discs[ownSeat]) - countDiscs(board.discs[1 - ownSeat]);
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const leads: number[] = [];
const seconds: number[][] = [[], []];
while (leads.length < GAMES) {
  leads.push(play(leads.length, seconds));
  const [won, drawn, lost] = [1, 0, -1].map(
    (sign) => leads.filter((lead) => Math.sign(lead) === sign).length,
  );
  const [own, other] = seconds.map(
    (all) => `${mean(all).toFixed(2)} (at most ${Math.max(...all).toFixed(2)})`,
  );
  console.log(
    `${won} won, ${drawn} drawn, ${lost} lost; mean lead ${mean(leads).toFixed(1)}; CPU seconds a move ${own} against ${other}`,
  );
}
