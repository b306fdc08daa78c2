import { keccak256, parseEther } from 'viem';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { accessOf, findServer, WINDOWS } from '../../channel/index.ts';
import { proposalFault } from '../../channel/table/life/checks.ts';
import reversi from '../../games/reversi/rules.ts';
import { startPublicChain } from '../support/public-chain.ts';
import { finished, STAKE as stake, wordsAt } from './devnet.ts';
import { clientOn, nodePlatform, playTurns, seatTwo } from './platform.ts';

const world = await startPublicChain();
afterAll(() => world.stop());
const { provider, anvil, server } = world;
const { refuteWindow, moveWindow } = WINDOWS.live;
const base = { server: await findServer(server.url), manifest: server.manifest };

/** No block is final until `finalise`, and any transaction can be reorganised away. */
const chain = {
  isFinalising: false,
  before: new Map<string, unknown>(),
  finalise: () => Object.assign(chain, { isFinalising: true }),
  async undo({ hash }) {
    const head = Number(await anvil.call('eth_blockNumber'));
    await anvil.call('evm_revert', chain.before.get(hash));
    while (Number(await anvil.call('eth_blockNumber')) <= head) await provider.mine();
  },
};

beforeEach(() => {
  chain.isFinalising = false;
  provider.intercept = async ({ method, params }, ask) => {
    if (method === 'eth_sendRawTransaction')
      chain.before.set(keccak256(params[0]), await anvil.call('evm_snapshot'));
    const isHeld = !chain.isFinalising && method === 'eth_getBlockByNumber' && params[0] === 'finalized';
    return isHeld ? ask({ method, params: ['earliest', false] }) : undefined;
  };
});

async function player() {
  const platform = nodePlatform(base);
  const { address } = await platform.purse(accessOf(base.server));
  await world.setBalance(address, 10n * stake);
  return { client: clientOn(platform), holds: () => world.balance(address) };
}

async function pair(plan = { stake }) {
  const [ann, ben] = [await player(), await player()];
  return { ann, ben, ...(await seatTwo(ann.client, ben.client, plan)) };
}

const sent = (call, ...tables) =>
  new Promise<{ hash }>((resolve) => {
    for (const { sessions } of tables)
      sessions[0].on('transaction', (receipt) => receipt.call === call && resolve(receipt));
  });
const confirming = (table) => table.until(({ standing }) => standing.awaitedFor === 'finality');

test('a payout that a reorganisation undoes was never announced, and is made again', async () => {
  const { ann, host, guest } = await pair();
  await playTurns([host, guest], 1);
  const settled = sent('settle', host, guest);
  await guest.sessions[0].resign();
  await confirming(host);
  expect(host.state).toMatchObject({ status: 'running', standing: { outcome: undefined, risk: 'stake' } });
  expect(wordsAt(host)).toMatch(/^Waiting for the chain\. The payout is in a block/);
  await expect(ann.client.delete(host.id)).rejects.toThrow('still holds your stake');

  await chain.undo(await settled);
  chain.finalise();
  await finished(host);
  expect(await ann.holds()).toBeGreaterThan(parseEther('10.99'));
});

/** Ben is claimed against and moves on chain, and both sign a Resume, which is mined. */
async function resumed() {
  const table = await pair();
  const { host, guest } = table;
  await playTurns([host, guest], 1);
  await host.sessions[0].claim();
  await guest.sessions[0].until(({ phase }) => phase === 'refuting');
  await provider.mine(refuteWindow);
  const resume = sent('resume', host, guest);
  await playTurns([host, guest], 1);
  await Promise.all([host, guest].map(confirming));
  return { ...table, resume: await resume };
}

test('play goes back off chain only once its Resume is final', async () => {
  const { host, guest } = await resumed();
  expect(host.state.standing.toChoose).toBe(0);
  await provider.mine(refuteWindow);
  chain.finalise();
  await playTurns([host, guest], 2);
  expect(host.sessions[0].view).toMatchObject({ phase: 'playing', epoch: 1, turn: 4 });
});

test('a seat whose Resume a reorganisation undoes goes on with the dispute, and wins it', async () => {
  const { ann, ben, host, resume } = await resumed();
  await ben.client.close();
  await chain.undo(resume);
  await playTurns([host], 1);
  expect(host.sessions[0].view).toMatchObject({ phase: 'forced', epoch: 0, turn: 3 });
  expect((await host.sessions[0].log()).at(-1)).toMatchObject({ type: 'step', epoch: 0, turn: 3 });
  await provider.mine(moveWindow);
  chain.finalise();
  await finished(host);
  expect(await ann.holds()).toBeGreaterThan(parseEther('10.99'));
});

test('off the devnet a game with no stake has no chain, and a guest refuses one that has', async () => {
  const { ann, ben, host, guest } = await pair({ chain: true });
  await playTurns([host, guest], 1);
  await guest.sessions[0].resign();
  await Promise.all([host, guest].map(finished));
  expect([await ann.holds(), await ben.holds()]).toEqual([10n * stake, 10n * stake]);

  const { id: chainId } = base.server.config.chain;
  const own = { game: reversi, manifest: server.manifest, chainId };
  expect(proposalFault({ ...host.state.proposal, chainId }, 2, own)).toMatch(/would still spend gas/);
});
