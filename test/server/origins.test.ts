import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { startServer as startBare } from '../../cli/server/start-server.ts';
import { scratchFolder } from '../authoring/scratch.ts';
import { startServer } from '../support/server.ts';
import { ADDRESS, call, httpClient, EMPTY_SITE as site } from './http-client.ts';
import { enterRoom, newRoom } from './relay-client.ts';

const server = await startServer({ site, publicUrl: 'https://games.example.org', trustProxy: true });
afterAll(() => server.stop());
const { ask, post } = httpClient(server.port);

it('answers only under its own names', async () => {
  const status = async (host: string) => (await ask('/config.json', { headers: { host } })).status;
  for (const host of ['localhost:1', '192.168.1.5:8080', '[::1]:8080', 'games.example.org']) {
    expect(await status(host)).toBe(200);
  }
  for (const host of ['rebound.example', '127.0.0.1.rebound.example', 'notlocalhost']) {
    expect(await status(host)).toBe(421);
  }
});

describe('a wallet extension', () => {
  const WALLET_CALLS = [
    call('eth_chainId'),
    call('net_version'),
    call('net_listening'),
    call('web3_clientVersion'),
    call('eth_syncing'),
    call('eth_blockNumber'),
    call('eth_getBlockByNumber', 'finalized', false),
    call('eth_getBalance', ADDRESS, 'latest'),
    call('eth_getCode', ADDRESS, 'latest'),
    call('eth_getTransactionCount', ADDRESS, 'pending'),
    call('eth_gasPrice'),
    call('eth_maxPriorityFeePerGas'),
    call('eth_feeHistory', '0x5', 'latest', [10, 20, 30]),
    call('eth_estimateGas', { to: ADDRESS }),
    call('eth_call', { to: '0x420000000000000000000000000000000000000F', data: '0x49948e0e' }, 'latest'),
    call('eth_getTransactionByHash', `0x${'1'.repeat(64)}`),
    call('eth_getTransactionReceipt', `0x${'1'.repeat(64)}`),
  ];

  it.each([
    'chrome-extension://abcdefghijklmnopabcdefghijklmnop',
    'moz-extension://0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f',
    'safari-web-extension://0A1B2C3D-0000-4000-8000-0A1B2C3D4E5F',
  ])('at %s gets what it needs of the chain, and nothing else', async (origin) => {
    const answer = await post('/rpc', WALLET_CALLS, { origin });
    expect(answer.status).toBe(200);
    expect(answer.json().filter((each) => !('result' in each))).toEqual([]);
    expect((await post('/rpc', call('evm_mine'), { origin })).json().error.code).toBe(-32601);
    expect((await post('/faucet', { address: ADDRESS }, { origin })).status).toBe(403);
  });

  it.each(['https://chrome-extension', 'https://moz-extension.example', 'x-chrome-extension://abc'])(
    'is not %s',
    async (origin) => expect((await post('/rpc', call('eth_chainId'), { origin })).status).toBe(403),
  );
});

describe('a page from another origin', () => {
  const origin = 'http://elsewhere.example';
  const statuses = async (token: string, port = server.port) => {
    const headers = { origin, 'x-table-token': token };
    const answers = await Promise.all([
      ask('/config.json', { port, headers }),
      ask('/rpc', { port, headers, body: JSON.stringify(call('eth_chainId')) }),
      ask('/faucet', { port, headers, body: JSON.stringify({ address: ADDRESS }) }),
    ]);
    for (const answer of answers)
      expect(answer.headers).toMatchObject({
        'access-control-allow-origin': '*',
        'access-control-expose-headers': 'retry-after',
      });
    return answers.map(({ status }) => status);
  };

  it('gets nothing without a table, even by opening a room of its own', async () => {
    const room = newRoom();
    await enterRoom(server.url, room, { origin });
    for (const token of ['', newRoom(), room]) expect(await statuses(token)).toEqual([403, 403, 403]);
    expect((await post('/rpc', call('eth_chainId'), { origin: 'null' })).status).toBe(403);
  });

  it("is let in by a table's token, also after the host has left and the server restarted", async () => {
    const [room, data] = [newRoom(), scratchFolder()];
    const before = await startServer({ site, data });
    await enterRoom(before.url, room, { origin: before.url.slice(0, -1) });
    expect(await statuses(room, before.port)).toEqual([200, 200, 200]);
    await before.stop();
    const after = await startServer({ site, data });
    expect(await statuses(room, after.port)).toEqual([200, 200, 200]);
    await after.stop();
  });

  it('is let in after a restart, though it had only been in the room', async () => {
    const [room, data] = [newRoom(), scratchFolder()];
    const before = await startServer({ site, data });
    await enterRoom(before.url, room);
    await enterRoom(before.url, room, { origin });
    await before.stop();
    const after = await startServer({ site, data });
    expect(await statuses(room, after.port)).toEqual([200, 200, 200]);
    await after.stop();
  });

  it('is let in on a server that uses another chain, and so has no data folder yet', async () => {
    const room = newRoom();
    const other = await startServer({ site, rpc: server.rpc, data: join(scratchFolder(), 'never/made') });
    await enterRoom(other.url, room);
    const headers = { origin, 'x-table-token': room };
    expect((await ask('/config.json', { port: other.port, headers })).status).toBe(200);
    await other.stop();
  });

  it('is let in by the token of a table on a separate relay', async () => {
    const [room, shard] = [newRoom(), await startBare({ port: 0 })];
    const main = await startServer({ site, relays: [shard.url] });
    expect(await statuses(room, main.port)).toEqual([403, 403, 403]);
    await enterRoom(shard.url, room);
    expect(await statuses(room, main.port)).toEqual([200, 200, 200]);
    await Promise.all([main.stop(), shard.stop()]);
  });
});
