import { parseEther, toHex } from 'viem';
import { generatePrivateKey } from 'viem/accounts';
import { expect } from 'vitest';
import { deployIfMissing } from '../../channel/chain/deploy.ts';
import { burnerPurse, connectChain, createClient, findServer } from '../../channel/index.ts';
import { addressOf } from '../../channel/model/signing/account-signature.ts';
import { loadSite } from '../../cli/build/site.ts';
import { startAnvil } from '../../cli/devnet/anvil.ts';
import { builtInGames, findGame } from '../../cli/games/load-game.ts';
import { nodePlatform, playTurns, seatTwo } from '../client/platform.ts';
import { type Habit, startProvider } from './provider.ts';
import { startServer } from './server.ts';

const BLOCK_MS = 400;
const STAKE = parseEther('1');
const DUST = parseEther('0.0001');
const FEES = parseEther('0.01');

/** A server whose chain is no devnet: it is reached through a provider, and makes blocks that soon are final. */
export async function startPublicChain({ pages = false } = {}) {
  const site = await loadSite(pages ? builtInGames() : [findGame('reversi')], { pages });
  const anvil = await startAnvil({ args: ['--chain-id', '4242', '--slots-in-an-epoch', '1'] });
  const direct = connectChain({ rpcUrl: anvil.url });
  const setBalance = (address, wei: bigint) => anvil.call('anvil_setBalance', address, toHex(wei));
  const deployerKey = generatePrivateKey();
  await setBalance(addressOf(deployerKey), STAKE);
  for (const contract of site.contracts) await deployIfMissing(direct.deployer(deployerKey), contract);
  const provider = await startProvider(anvil);
  const server = await startServer({ site, rpc: provider.url });
  const miner = setInterval(provider.mine, BLOCK_MS);
  return {
    anvil,
    provider,
    server,
    setBalance,
    balance: direct.balance,
    async stop() {
      clearInterval(miner);
      await server.stop();
      await provider.stop();
      await anvil.stop();
    },
  };
}

/** Two clients at a staked table of Reversi, on a chain of their own, so that such games can run side by side. */
async function withSeats(habits: Habit[], play) {
  const world = await startPublicChain();
  const { provider, server } = world;
  provider.behave(habits);
  const keys = [generatePrivateKey(), generatePrivateKey()];
  const base = { server: await findServer(server.url), manifest: server.manifest };
  const clients = keys.map((privateKey) => {
    const purse = ({ id, rpc }) =>
      burnerPurse({
        chain: connectChain({ rpcUrl: rpc, chainId: id }),
        privateKey,
        faucetUrl: provider.faucetUrl,
      });
    return createClient(nodePlatform({ ...base, purse }));
  });
  try {
    const tables = await seatTwo(clients[0], clients[1], { stake: STAKE });
    const accounts = tables.host.state.terms.seats.map(({ account }) => account);
    for (const account of accounts) expect(await world.balance(account)).toBeLessThan(STAKE / 2n);

    /** Once its table is finished, a seat's purse holds the faucet's grant and its gain, less fees. */
    async function expectPaid(seat: number, gain: bigint) {
      await [tables.host, tables.guest][seat].until(({ status }) => status === 'finished');
      const fees = parseEther('100') + gain - (await world.balance(addressOf(keys[seat])));
      expect(fees).toBeGreaterThan(0n);
      expect(fees).toBeLessThan(FEES);
      expect(await world.balance(accounts[seat])).toBeLessThan(DUST);
    }
    await play({ ...tables, provider, guestClient: clients[1], expectPaid });
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    await world.stop();
  }
}

export const playToTheEnd = (habits: Habit[]) =>
  withSeats(habits, async ({ host, guest, expectPaid }) => {
    while (!host.sessions[0].view.position.state.over) await playTurns([host, guest], 1);
    const { closing } = await host.sessions[0].until(({ phase }) => phase === 'closed');
    for (const seat of [0, 1]) await expectPaid(seat, closing.payouts[seat] - STAKE);
  });

/** The guest leaves. The host claims, makes its move on chain, and times the guest out. */
export const disputeToTheEnd = (habits: Habit[]) =>
  withSeats(habits, async ({ host, guest, provider, guestClient, expectPaid }) => {
    const { refuteWindow, moveWindow } = host.state.terms;
    const [session] = host.sessions;
    await playTurns([host, guest], 2);
    await guestClient.close();
    const move = playTurns([host], 1);
    await session.until(({ canChoose }) => !canChoose);
    await session.claim();
    await session.until(({ phase }) => phase === 'refuting');
    await provider.mine(refuteWindow);
    await move;
    await provider.mine(moveWindow);
    await expectPaid(0, STAKE);
  });
