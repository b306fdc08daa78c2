import { generatePrivateKey } from 'viem/accounts';
import { afterEach } from 'vitest';
import {
  burnerPurse,
  type Client,
  connectChain,
  createClient,
  memoryStore,
  type Platform,
  type Table,
  type TablePlan,
} from '../../channel/index.ts';
import { NodeWebSocket, nodeEd25519 } from '../../channel/node.ts';
import { findGame } from '../../cli/games/load-game.ts';
import { loadBot, loadKit } from '../../cli/games/load-kit.ts';
import { seededRandom } from '../../src/index.ts';

export const NO_CONTRACTS = {
  version: 1,
  adjudicator: { address: `0x${'a'.repeat(40)}`, codeHash: `0x${'0'.repeat(64)}` },
  libraries: [],
  games: {},
} as const;

const clients: Client[] = [];
afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

export function nodePlatform(given: Partial<Platform> = {}): Platform {
  const privateKey = generatePrivateKey();
  const random = seededRandom('clients');
  return {
    store: memoryStore(),
    ed25519: nodeEd25519,
    manifest: NO_CONTRACTS,
    WebSocket: NodeWebSocket,
    purse: ({ id, rpc, faucet, headers }) =>
      burnerPurse({
        chain: connectChain({ rpcUrl: rpc, headers, chainId: id }),
        privateKey,
        faucetUrl: faucet,
        headers,
      }),
    loadKit: async (name) => loadKit(findGame(name)),
    chooseForBot: async (name, known) => (await loadBot(findGame(name))).choose(known, 1, random),
    ...given,
  };
}

/** Closed after the test. */
export function clientOn(platform: Platform) {
  const client = createClient(platform);
  clients.push(client);
  return client;
}

export const inPhase = (table: Table, phase: Table['state']['phase']) =>
  table.until((state) => state.phase === phase);

export async function invited(client: Client, link?: string) {
  const table = await client.open(link as string);
  await inPhase(table, 'invited');
  return table;
}

export async function underWay(...tables: Table[]) {
  for (const table of tables) {
    await inPhase(table, 'playing');
    for (const session of table.sessions)
      await session.until(({ phase }) => phase !== 'opening' && phase !== 'funding');
  }
}

/** Two people at a table of Reversi, the host in seat 0. */
export async function seatTwo(hostClient: Client, guestClient: Client, plan: Partial<TablePlan> = {}) {
  const host = await hostClient.host({ game: 'reversi', seats: ['me', 'open'], name: 'Ann', ...plan });
  const guest = await invited(guestClient, host.state.link);
  await guest.accept('Ben');
  await underWay(host, guest);
  return { host, guest };
}

/** Plays that many turns of Reversi, each by whoever is awaited. */
export async function playTurns(tables: Table[], turns: number) {
  const bot = await loadBot(findGame('reversi'));
  const random = seededRandom('turns');
  const sessions = tables.flatMap((table) => table.sessions);
  const first = Math.max(...sessions.map(({ view }) => view.turn));
  for (let turn = first; turn < first + turns; turn++) {
    const mover = await Promise.race(
      sessions.map((session) =>
        session.until((view) => view.turn === turn && view.canChoose).then(() => session),
      ),
    );
    const { position, seat } = mover.view;
    await mover.play(bot.choose({ state: position.state, seat, opening: undefined }, 1, random));
    for (const session of sessions) await session.until((view) => view.turn > turn);
  }
}
