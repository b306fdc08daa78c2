import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Site } from '../../cli/build/site.ts';
import { type Anvil, startAnvil } from '../../cli/devnet/anvil.ts';
import { askRpc } from '../../cli/devnet/call-rpc.ts';
import { startServer } from '../../cli/server/start-server.ts';

interface Refusal {
  status: number;
  headers?: Record<string, string>;
  error?: object;
}

const account = privateKeyToAccount(generatePrivateKey());
const contract = { name: 'the adjudicator', address: `0x${'12'.repeat(20)}`, deployedBytecode: '0x00' };
const site = { contracts: [contract] } as Site;
let anvil: Anvil;
let asked: string[];
let refuse: (method: string) => Refusal | undefined;

/** A provider in front of anvil. */
const provider = createServer(async (request, response) => {
  const { method, params } = (await json(request)) as { method: string; params: unknown[] };
  asked.push(method);
  const refusal = refuse(method);
  if (!refusal) response.end(JSON.stringify(await askRpc(anvil.url, method, params)));
  else response.writeHead(refusal.status, refusal.headers).end(JSON.stringify({ error: refusal.error }));
});

beforeAll(async () => {
  anvil = await startAnvil();
  await anvil.call('anvil_setCode', contract.address, contract.deployedBytecode);
  await anvil.call('anvil_setBalance', account.address, `0x${'f'.repeat(20)}`);
  await once(provider.listen(0, '127.0.0.1'), 'listening');
});
beforeEach(() => {
  asked = [];
  refuse = () => undefined;
});
afterEach(() => vi.useRealTimers());
afterAll(() => Promise.all([anvil.stop(), provider.close()]));

async function serve() {
  const rpc = `http://127.0.0.1:${(provider.address() as AddressInfo).port}`;
  const server = await startServer({ port: 0, site, rpc });
  onTestFinished(server.stop);
  const post = (method: string, ...params: unknown[]) =>
    fetch(`${server.rpc}`, { method: 'POST', body: JSON.stringify({ id: 1, method, params }) });
  const read = async (method: string, ...params: unknown[]) =>
    (await (await post(method, ...params)).json()).result;
  const nonce = async () => Number(await read('eth_getTransactionCount', account.address, 'latest'));
  return { post, read, nonce };
}

const transfer = (nonce: number) =>
  account.signTransaction({
    chainId: 31337,
    nonce,
    to: account.address,
    gas: 21_000n,
    maxFeePerGas: 10n ** 10n,
  });
const timesAsked = (method: string) => asked.filter((each) => each === method).length;

/** Sends past the server, as anyone else on that chain does. */
async function sendElsewhere(nonce: number) {
  const hash = await anvil.call('eth_sendRawTransaction', await transfer(nonce));
  await anvil.call('evm_mine');
  return hash;
}

describe('reads', () => {
  beforeAll(() => anvil.call('evm_setAutomine', false));
  beforeEach(() => void vi.useFakeTimers({ toFake: ['performance', 'Date'] }));

  it('that are the same cost one request in a block, together or in turn', async () => {
    const { nonce } = await serve();
    await Promise.all(Array.from({ length: 20 }, nonce));
    for (let count = 0; count < 20; count++) await nonce();
    expect(timesAsked('eth_getBlockByNumber')).toBeLessThanOrEqual(2);
    vi.advanceTimersByTime(5000);
    await nonce();
    expect(timesAsked('eth_getTransactionCount')).toBe(1);
  });

  it('show a transaction at once if it came through the server', async () => {
    const { read } = await serve();
    const pending = async () => Number(await read('eth_getTransactionCount', account.address, 'pending'));
    const before = await pending();
    expect(await pending()).toBe(before);
    await read('eth_sendRawTransaction', await transfer(before));
    expect(await pending()).toBe(before + 1);
    await anvil.call('evm_mine');
  });

  it('show any other within a second, and at once when its receipt has been seen', async () => {
    const { read, nonce } = await serve();
    const before = await nonce();
    await nonce();
    await sendElsewhere(before);
    vi.advanceTimersByTime(1000);
    expect([await nonce(), await nonce()]).toEqual([before + 1, before + 1]);
    expect(await read('eth_getTransactionReceipt', await sendElsewhere(before + 1))).not.toBeNull();
    expect(await nonce()).toBe(before + 2);
  });

  it('are asked again after a refusal, or if they found nothing', async () => {
    const { read, nonce } = await serve();
    refuse = (method) =>
      method === 'eth_getTransactionCount' ? { status: 200, error: { code: -32000 } } : undefined;
    expect(await nonce()).toBeNaN();
    refuse = () => undefined;
    expect(await nonce()).not.toBeNaN();
    for (let count = 0; count < 2; count++) await read('eth_getTransactionReceipt', `0x${'1'.repeat(64)}`);
    expect(timesAsked('eth_getTransactionReceipt')).toBe(2);
  });
});

const BUSY = { code: -32005, message: 'rate exceeded' };

it.each<[Refusal, string]>([
  [{ status: 429, headers: { 'retry-after': '7' }, error: BUSY }, '7'],
  [{ status: 429, headers: { 'retry-after': 'Fri, 31 Dec 2999 23:59:59 GMT' } }, '60'],
  [{ status: 200, error: { code: 429 } }, '1'],
])("passes on the provider's %j as a 429", async (refusal, wait) => {
  const { post } = await serve();
  refuse = () => refusal;
  const { status, headers } = await post('eth_blockNumber');
  expect([status, headers.get('retry-after')]).toEqual([429, wait]);
  refuse = () => undefined;
  expect((await post('eth_blockNumber')).status).toBe(200);
});

it('waits out a 429 at its start', async () => {
  refuse = (method) => (timesAsked(method) === 1 ? { status: 429, error: BUSY } : undefined);
  await serve();
  expect(asked).toEqual(['eth_chainId', 'eth_chainId', 'eth_getCode', 'eth_getCode']);
});

it('does not take a refusal for a missing contract', async () => {
  refuse = (method) =>
    method === 'eth_getCode' ? { status: 200, error: { message: 'syncing' } } : undefined;
  await expect(serve()).rejects.toThrow('does not say what contracts it has (syncing)');
});
