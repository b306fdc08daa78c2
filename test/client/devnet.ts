import { join } from 'node:path';
import { parseEther } from 'viem';
import { afterAll, beforeAll, expect } from 'vitest';
import { accessOf, connectChain, describeStanding, findServer, type Platform } from '../../channel/index.ts';
import reversi from '../../games/reversi/rules.ts';
import auction from '../engine/auction/rules.ts';
import { startServer, type TestServer } from '../support/server.ts';
import chips from './chips/rules.ts';
import { clientOn, nodePlatform } from './platform.ts';

export const STAKE = parseEther('1');
const FUNDS = parseEther('10');
const FEES = parseEther('0.01');
const GAMES = { reversi, chips, auction };

export const finished = (table) => table.until(({ status }) => status === 'finished');
export const atStage = (table, stage) => table.until(({ standing }) => standing.stage === stage);

/** What the table's page would say now. */
export function wordsAt(table) {
  const { headline, detail } = describeStanding(table.state.standing, { now: Date.now() });
  return `${headline}. ${detail ?? ''}`;
}

/** A real server and devnet with Reversi, chips and the auction, for the tests of one file. */
export function useDevnet() {
  const devnet = {
    server: undefined as unknown as TestServer,
    base: {} as Partial<Platform>,
    balance: (address) => connectChain({ rpcUrl: devnet.server.rpc }).balance(address),

    /** A client whose purse holds 10 ETH. */
    async player(given: Partial<Platform> = {}) {
      const platform = nodePlatform({ ...devnet.base, ...given });
      const { address } = await platform.purse(accessOf(devnet.base.server));
      await devnet.server.fund(address, FUNDS);
      /** Expects the purse to be up by this many ether, less fees. */
      async function hasGained(ether: string) {
        const short = FUNDS + parseEther(ether) - (await devnet.balance(address));
        expect([short >= 0n, short < FEES], `the purse is ${short} wei short`).toEqual([true, true]);
      }
      return { platform, address, hasGained, client: clientOn(platform) };
    },

    /** Moves the chain's clock, and has the tables look at it. */
    async pass(seconds, ...tables) {
      await devnet.server.advanceTime(seconds);
      await Promise.all(tables.flatMap(({ sessions }) => sessions.map((session) => session.refresh())));
    },
  };
  beforeAll(async () => {
    const folders = [join(import.meta.dirname, 'chips'), join(import.meta.dirname, '../engine/auction')];
    devnet.server = await startServer({ games: ['reversi', ...folders], pages: false });
    devnet.base = {
      server: await findServer(devnet.server.url),
      manifest: devnet.server.manifest,
      loadKit: async (name) => ({ game: GAMES[name] }),
    };
  });
  afterAll(() => devnet.server.stop());
  return devnet;
}
