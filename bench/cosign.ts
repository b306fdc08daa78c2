import { generateKeyPairSync, randomBytes, sign, verify } from 'node:crypto';
import { nodeEd25519 } from '../channel/keys/node-ed25519.ts';
import { localTransports } from '../channel/network/local.ts';
import { localSeats } from '../channel/session/local-seats.ts';
import { Session } from '../channel/session/session.ts';
import { MemorySeatStore } from '../channel/store/memory-seat.ts';
import bot from '../games/reversi/bot.ts';
import reversi, { type Placement } from '../games/reversi/rules.ts';
import { seededRandom } from '../src/index.ts';
import { type Measurement, percentile } from './benchmark.ts';

const ROUNDS = 60;
const WARM_UP_ROUNDS = 10;
const GAMES_A_ROUND = 5;

/** A new random game's moves, chosen before the clock starts. */
function scriptGame(seed: number): Placement[] {
  const random = seededRandom(seed);
  const moves: Placement[] = [];
  for (let board = reversi.setup({}, 2); !board.over; ) {
    const move = bot.choose({ state: board, seat: board.mover, opening: undefined }, 1, random);
    moves.push(move);
    board = reversi.step(board, [move, move]);
  }
  return moves;
}

/** Milliseconds for one whole game, from opening both sessions to its last co-signed state. */
async function timeGame(moves: readonly Placement[]): Promise<number> {
  const records = await localSeats(nodeEd25519, { game: reversi, seats: 2 });
  const transports = localTransports(2);
  let played = 0;
  const choose = (): Placement => moves[played++];
  const start = performance.now();
  const sessions = await Promise.all(
    records.map((record) =>
      Session.open({
        kit: { game: reversi },
        store: new MemorySeatStore(record),
        transport: transports[record.seat],
        ed25519: nodeEd25519,
        choose,
      }),
    ),
  );
  await Promise.all(sessions.map((session) => session.until(({ phase }) => phase === 'closed')));
  const elapsed = performance.now() - start;
  await Promise.all(sessions.map((session) => session.close()));
  return elapsed;
}

function timeFloor(updates: number): number {
  const pairs = [generateKeyPairSync('ed25519'), generateKeyPairSync('ed25519')];
  const digests = Array.from({ length: updates }, () => randomBytes(32));
  const start = performance.now();
  for (const digest of digests) {
    for (const { privateKey, publicKey } of pairs) {
      if (!verify(null, digest, publicKey, sign(null, digest, privateKey)))
        throw new Error('A signature failed.');
    }
  }
  return performance.now() - start;
}

export async function measure(): Promise<Measurement> {
  const product: number[] = [];
  const floor: number[] = [];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    let [updates, elapsed] = [0, 0];
    for (let game = 0; game < GAMES_A_ROUND; game++) {
      const moves = scriptGame(round * GAMES_A_ROUND + game);
      elapsed += await timeGame(moves);
      updates += moves.length;
    }
    const floorElapsed = timeFloor(updates);
    if (round < WARM_UP_ROUNDS) continue;
    product.push((1000 * updates) / elapsed);
    floor.push((1000 * updates) / floorElapsed);
  }
  const [updatesPerSecond, floorPerSecond] = [product, floor].map((rates) =>
    Math.round(percentile(rates, 0.5)),
  );
  return {
    fields: { updatesPerSecond, floorPerSecond },
    figures: [
      { label: 'Co-signed Reversi updates', value: updatesPerSecond, unit: '/s' },
      { label: 'of the floor', value: updatesPerSecond / floorPerSecond, unit: '×', atLeast: 0.75 },
    ],
  };
}
