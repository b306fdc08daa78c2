import { parseEther } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { connectChain, findServer } from '../../channel/index.ts';
import { clientOn, nodePlatform, playTurns, seatTwo } from '../client/platform.ts';
import { startServer } from '../support/server.ts';

const TABLES = 150;
const stake = parseEther('1');

test(`${TABLES} staked tables between two clients all settle`, { timeout: 900_000 }, async () => {
  const server = await startServer({ games: ['reversi'], pages: false });
  onTestFinished(() => server.stop());
  const base = { server: await findServer(server.url), manifest: server.manifest };
  const [ann, ben] = [clientOn(nodePlatform(base)), clientOn(nodePlatform(base))];

  async function play() {
    const { host, guest } = await seatTwo(ann, ben, { stake });
    expect(host.sessions[0].view.phase).toBe('playing');
    await playTurns([host, guest], 2);
    await host.sessions[0].resign();
    await Promise.all([host, guest].map((table) => table.until(({ status }) => status === 'finished')));
    return guest.sessions[0].view.closing.payouts;
  }

  const payouts = await Promise.all(Array.from({ length: TABLES }, play));
  expect(payouts).toEqual(payouts.map(() => [0n, 2n * stake]));
  expect(await connectChain({ rpcUrl: server.anvilUrl }).balance(server.manifest.adjudicator.address)).toBe(
    0n,
  );
});
