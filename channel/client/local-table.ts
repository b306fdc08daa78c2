import { zeroAddress, zeroHash } from 'viem';
import { type Bot, type GameKit, generalBot, kitOf, type Options } from '../../src/index.ts';
import type { Prover } from '../../src/proving/prover.ts';
import type { TypesOf } from '../model/game-types.ts';
import type { Manifest } from '../model/manifest.ts';
import { webEd25519 } from '../model/signing/web-ed25519.ts';
import { memoryStore } from '../store/memory-store.ts';
import { createClient } from './client.ts';
import type { SeatPlan, Table } from './types.ts';

/** A game with no chain names no contract. */
const NO_CONTRACTS: Manifest = {
  version: 1,
  adjudicator: { address: zeroAddress, codeHash: zeroHash },
  libraries: [],
  games: {},
};

export interface LocalTablePlan {
  /** Default: one person against medium bots, at the fewest seats that the game takes. */
  readonly seats?: readonly Exclude<SeatPlan, 'open'>[];
  /** By seat, for the people. */
  readonly names?: readonly string[];
  readonly options?: Options;
  /** Default: the general bot. */
  readonly bot?: Bot;
  /** Needed if the game has circuits. */
  readonly prover?: Prover;
}

/** Starts a game whose seats are all here, from its rules alone. It is kept in memory, and ends with `close()`. */
export async function localTable<Kit extends GameKit>(
  given: Kit & LocalTablePlan,
): Promise<Table<TypesOf<Kit>>> {
  const { game, options, prover, bot = generalBot(kitOf(given)) } = given;
  const { seats = Array.from({ length: game.minSeats }, (_, seat) => (seat === 0 ? 'me' : 2)) } = given;
  const client = createClient<Kit>({
    manifest: NO_CONTRACTS,
    store: memoryStore(),
    ed25519: await webEd25519(),
    WebSocket: globalThis.WebSocket,
    loadKit: async () => given,
    loadProver: async () => prover,
    chooseForBot: (_game, known, level) => bot.choose(known, level, Math.random),
  });
  const name = seats.map((_, seat) => given.names?.[seat] ?? `Player ${seat + 1}`);
  const table = await client.host({ game: game.name, options, seats, name });
  await table.until(({ phase }) => phase === 'playing');
  return table;
}
