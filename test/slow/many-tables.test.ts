import { parseEther, parseTransaction, recoverTransactionAddress } from 'viem';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connectChain, findServer } from '../../channel/index.ts';
import { clientOn, nodePlatform, playTurns, seatTwo } from '../client/platform.ts';
import { startServer } from '../support/server.ts';

const TABLES = 150;
const stake = parseEther('1');

test(`${TABLES} staked tables between two clients all settle, and no two payments contend for a nonce`, {
  timeout: 900_000,
}, async () => {
  const server = await startServer({ games: ['reversi'], pages: false });
  onTestFinished(() => server.stop());
  const base = { server: await findServer(server.url), manifest: server.manifest };
  const [ann, ben] = [clientOn(nodePlatform(base)), clientOn(nodePlatform(base))];

  const sent = new Set<`0x02${string}`>();
  const { fetch } = globalThis;
  vi.stubGlobal('fetch', (url, request) => {
    if (request?.body?.includes('eth_sendRawTransaction')) sent.add(JSON.parse(request.body).params[0]);
    return fetch(url, request);
  });
  onTestFinished(() => void vi.unstubAllGlobals());

  const accounts = new Set<string>();

  async function play() {
    const { host, guest } = await seatTwo(ann, ben, { stake });
    expect(host.sessions[0].view.phase).toBe('playing');
    for (const { account } of host.state.terms.seats) accounts.add(account.toLowerCase());
    await playTurns([host, guest], 2);
    await host.sessions[0].resign();
    await Promise.all([host, guest].map((table) => table.until(({ status }) => status === 'finished')));
    return guest.sessions[0].view.closing.payouts;
  }

  const payouts = await Promise.all(Array.from({ length: TABLES }, play));
  expect(payouts).toEqual(payouts.map(() => [0n, 2n * stake]));
  expect(await connectChain({ rpcUrl: server.rpc }).balance(server.manifest.adjudicator.address)).toBe(0n);

  const offers = new Set<string>();
  for (const serializedTransaction of sent) {
    const { nonce, to } = parseTransaction(serializedTransaction);
    const from = await recoverTransactionAddress({ serializedTransaction });
    if (!accounts.has(from.toLowerCase())) offers.add(`${from} ${nonce} ${to}`);
  }
  expect(offers.size).toBe(2 * TABLES);
});
