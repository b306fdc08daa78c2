import { createWalletClient, http, parseEther, publicActions } from 'viem';
import { generatePrivateKey, mnemonicToAccount, privateKeyToAccount } from 'viem/accounts';
import { foundry } from 'viem/chains';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startServer } from '../support/server.ts';
import { ADDRESS, call, httpClient, EMPTY_SITE as site } from './http-client.ts';

const server = await startServer({ site, trustProxy: true });
afterAll(() => server.stop());
const { ask, post } = httpClient(server.port);

/** No allowance refills from here to the end of the test, unless the test moves the clock. */
function stopTheClock() {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
}

describe('the proxy', () => {
  const CHEATS = [
    call('anvil_setBalance', ADDRESS, '0xff'),
    call('hardhat_setBalance', ADDRESS, '0xff'),
    call('evm_increaseTime', 1000),
    call('evm_mine'),
    call('debug_traceCall', {}),
    call('eth_sendTransaction', { to: ADDRESS }),
    call('eth_sendUnsignedTransaction', { to: ADDRESS }),
    call('eth_sign', ADDRESS, '0x'),
    call('eth_accounts'),
    call('constructor'),
  ];

  it('lets no cheat through, alone, in a batch or behind a repeated key', async () => {
    for (const cheat of CHEATS) expect((await post('/rpc', cheat)).json().error.code).toBe(-32601);
    const [first, ...rest] = (await post('/rpc', [call('eth_chainId'), ...CHEATS])).json();
    expect(first.result).toBe('0x7a69');
    expect(rest.map(({ error }) => error.code)).toEqual(CHEATS.map(() => -32601));
    await ask('/rpc', { body: `{"id":1,"method":"evm_mine","method":"eth_chainId","params":[]}` });
    await post('/rpc', [[CHEATS[0]]]);
    const after = await post('/rpc', [call('eth_getBalance', ADDRESS, 'latest'), call('eth_blockNumber')]);
    expect(after.json().map(({ result }) => result)).toEqual(['0x0', '0x0']);
  });

  it("gives anvil's well-known keys nothing to spend", async () => {
    const { address } = mnemonicToAccount(`${'test '.repeat(11)}junk`);
    expect((await post('/rpc', call('eth_getBalance', address, 'latest'))).json().result).toBe('0x0');
  });

  it('carries signed transactions, paid for by the faucet', async () => {
    const account = privateKeyToAccount(generatePrivateKey());
    expect((await post('/faucet', { address: account.address })).json()).toEqual({
      balance: `${parseEther('100')}`,
    });
    const client = createWalletClient({ account, chain: foundry, transport: http(server.rpc) }).extend(
      publicActions,
    );
    const hash = await client.sendTransaction({ to: ADDRESS, value: 5n });
    expect((await client.getTransactionReceipt({ hash })).status).toBe('success');
    expect(await client.getBalance({ address: ADDRESS })).toBe(5n);
  });

  it('refuses what is too large, too deep, too many or not JSON', async () => {
    const large = { body: '', headers: { 'content-length': 1e9 } };
    expect((await ask('/rpc', large)).status).toBe(413);
    expect(
      (await ask('/faucet', { body: ' '.repeat(2000), headers: { 'transfer-encoding': 'chunked' } })).status,
    ).toBe(413);
    expect((await ask('/rpc', { body: '['.repeat(100_000) })).json().error).toContain('nested too deeply');
    expect((await post('/rpc', Array(101).fill(call('eth_chainId')))).json().error).toContain(
      '1 to 100 calls',
    );
    expect((await ask('/rpc', { body: '{' })).json().error).toContain('not JSON');
    expect((await ask('/rpc')).status).toBe(405);
  });

  it('has room for funding 150 tables at once, then tells that client alone how long to wait', async () => {
    stopTheClock();
    // One seat's 100 points, in calls that are refused at no cost to the chain.
    const seat = Array(100).fill(call('eth_cheat'));
    const flooder = { 'x-forwarded-for': '192.0.2.1' };
    let served = 0;
    while ((await post('/rpc', seat, flooder)).status === 200) served++;
    expect(served).toBeGreaterThanOrEqual(300);
    expect((await post('/rpc', seat, { 'x-forwarded-for': '192.0.2.1, 192.0.2.2' })).status).toBe(200);
    vi.advanceTimersByTime(1000 * Number((await post('/rpc', seat, flooder)).headers['retry-after']));
    expect((await post('/rpc', seat, flooder)).status).toBe(200);
  });

  it("shares reads, but none past a grant, a move of the devnet's clock or its next second", async () => {
    const address = `0x${'34'.repeat(20)}`;
    const result = async (method: string, ...params: unknown[]) =>
      (await post('/rpc', call(method, ...params))).json().result;
    const balance = () => result('eth_getBalance', address, 'latest');
    const time = async () => Number((await result('eth_getBlockByNumber', 'pending', false)).timestamp);
    const [, before] = [await balance(), await time()];
    await server.advanceTime(1000);
    expect(await time()).toBeGreaterThanOrEqual(before + 1000);
    await balance();
    await server.fund(address, 1n);
    expect(await balance()).toBe('0x1');
    const now = await time();
    await vi.waitUntil(async () => (await time()) > now, 60_000);
  });
});

describe('the faucet', () => {
  it('asks for an address', async () => {
    for (const body of [null, {}, { address: '0x12' }, { address: [ADDRESS] }]) {
      expect((await post('/faucet', body)).status).toBe(400);
    }
  });

  it('serves 150 tables, then tells a client how long to wait, whatever address it claims to be forwarded for', async () => {
    const direct = await startServer({ site });
    onTestFinished(direct.stop);
    stopTheClock();
    const draw = (count: number) =>
      ask('/faucet', {
        port: direct.port,
        body: `{"address":"${ADDRESS}"}`,
        headers: { 'x-forwarded-for': `192.0.2.${count % 256}` },
      });
    for (let count = 0; count < 600; count++) expect((await draw(count)).status).toBe(200);
    const { status, headers } = await draw(600);
    expect(status).toBe(429);
    vi.advanceTimersByTime(1000 * Number(headers['retry-after']));
    expect((await draw(601)).status).toBe(200);
  });
});
