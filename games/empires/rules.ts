import {
  blank,
  defineGame,
  everyone,
  has,
  NOBODY,
  type Seat,
  type SeatSet,
  type Verdict,
  without,
} from '../../src/index.ts';
import { ignoreDuel } from './battle.ts';
import { deal } from './deal.ts';
import { endRound, forfeit } from './ending.ts';
import { checkHiding, checkMuster, hideTroops, muster, mustering, showTroops } from './fog.ts';
import { MAPS } from './maps.ts';
import { placeOrders } from './orders.ts';
import { ignoreMarch, resolveMarches } from './resolve.ts';
import { Board, MOST_ROUNDS, NEUTRAL, Orders, SEATS } from './state.ts';

function setup(options: Pick<Board, 'map' | 'battle' | 'fog' | 'rounds'>, seats: number): Board {
  const board = { ...blank(Board), ...options, seats, playing: everyone(seats) };
  const { size, troops } = MAPS[board.map];
  for (const [at, territory] of board.territories.entries()) {
    territory.owner = NEUTRAL;
    territory.troops = at < size ? troops : 0;
  }
  return board;
}

function awaited(board: Board): SeatSet {
  if (board.phase === 'orders') return board.playing;
  return board.phase === 'muster' ? mustering(board) : NOBODY;
}

function isSealed(board: Board): boolean {
  return board.phase === 'orders';
}

function check(board: Board, seat: Seat, orders: Orders): Verdict {
  return board.phase === 'orders'
    ? checkHiding(board, seat, orders.hidden)
    : checkMuster(board, seat, orders);
}

function step(board: Board, orders: Orders[]): Board {
  const seats = awaited(board);
  const isReveal = board.phase === 'orders';
  for (let seat = 0; seat < SEATS; seat++) {
    if (!has(seats, seat)) continue;
    if (isReveal) placeOrders(board, seat, orders[seat]);
    else muster(board, seat, orders[seat]);
  }
  board.phase = isReveal && mustering(board) !== NOBODY ? 'muster' : 'resolve';
  return board;
}

function isChance(board: Board): boolean {
  return board.phase === 'deal' || board.phase === 'resolve';
}

function roll(board: Board, joint: bigint): Board {
  if (board.phase === 'deal') {
    deal(board, joint);
  } else {
    resolveMarches(board, joint, ignoreMarch, ignoreDuel);
    endRound(board);
  }
  return board;
}

function out(board: Board): SeatSet {
  return without(everyone(board.seats), board.playing);
}

function outcome(board: Board): number[] {
  return Array.from({ length: SEATS }, (_, seat) => (has(board.winners, seat) ? 1 : 0));
}

export default defineGame({
  name: 'empires',
  seats: [2, SEATS],
  options: {
    map: { values: ['grid', 'world'] },
    battle: { values: ['coin', 'dice'] },
    fog: { values: [true, false] },
    rounds: { min: 1, max: MOST_ROUNDS, default: 30 },
  },
  state: Board,
  input: Orders,
  privately: { hide: hideTroops, muster: showTroops },
  setup,
  awaited,
  isSealed,
  check,
  step,
  isChance,
  roll,
  forfeit,
  out,
  outcome,
});
