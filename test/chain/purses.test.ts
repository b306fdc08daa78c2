import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toHex } from 'viem';
import { afterAll, describe, expect, test } from 'vitest';
import { burnerPurse } from '../../channel/chain/burner-purse.ts';
import { connectChain } from '../../channel/chain/connect.ts';
import { walletPurse } from '../../channel/chain/wallet-purse.ts';
import { addressOf } from '../../channel/model/signing/account-signature.ts';
import { scripted, scriptedChain } from '../contracts/scripted-chain.ts';
import { STAKE, secretOf } from '../support/chain.ts';

const world = await scriptedChain();
const { anvil, chain } = world;

const faucet = createServer(async (request, response) => {
  const { address } = JSON.parse(`${Buffer.concat(await request.toArray())}`);
  await anvil.call('anvil_addBalance', address, toHex(3n * STAKE));
  response.end(JSON.stringify({ balance: `${await chain.balance(address)}` }));
});
await new Promise<void>((resolve) => faucet.listen(0, '127.0.0.1', resolve));
const faucetUrl = `http://127.0.0.1:${(faucet.address() as AddressInfo).port}`;
afterAll(() => faucet.close().closeAllConnections());

/** A table whose first seat has an empty account, and is funded by this purse. */
async function seatedWith(purse, options = {}) {
  const game = await world.table({ funded: false, payouts: [purse.address], ...options });
  const { account } = game.terms.seats[0];
  await world.setBalance(account, 0n);
  const port = chain.port({ terms: game.terms, account: game.accounts[0], keys: [], purse });
  return { ...game, port, held: () => chain.balance(account), account };
}

/** A wallet whose owner approves every transfer, unless told otherwise. */
async function wallet({ chainId = 31337, declines = false, switches = false } = {}) {
  const [address] = await anvil.call<string[]>('eth_accounts');
  const prompts = [];
  async function request({ method, params }) {
    if (method === 'eth_requestAccounts') return [address];
    if (method === 'eth_chainId') return toHex(chainId);
    prompts.push(method);
    if (method === 'eth_sendTransaction' && !declines) return anvil.call(method, ...params);
    if (!switches) throw Object.assign(new Error('User rejected the request.'), { code: 4001 });
    chainId = Number(params[0].chainId);
  }
  return { prompts, purse: await walletPurse({ chain, provider: { request } as never }) };
}

describe('a burner', () => {
  test('draws from the faucet, funds the stake and reserve, and gets back all that is left', async () => {
    const game = await seatedWith(burnerPurse({ chain, privateKey: secretOf('burner'), faucetUrl }), {
      stake: 5n * STAKE,
    });
    await game.port.send({ call: 'deposit', seat: 0 });
    await game.ports[1].send({ call: 'deposit', seat: 1 });
    expect(await game.held()).toBeGreaterThan(((await chain.reserve()) * 9n) / 10n);
    await expect(game.port.sweep()).rejects.toThrow('Finish the game first');
    await game.port.send(game.settle({ epoch: 0, shares: [1, 0] }));
    const [before] = await game.gains();
    const swept = await game.port.sweep();
    await game.port.ensureReserve();
    expect(swept).toBeGreaterThan(0n);
    expect([await game.held(), (await game.gains())[0], await game.port.sweep()]).toEqual([
      0n,
      before + swept,
      0n,
    ]);
  });

  test('shared by several tabs at once pays each transfer exactly once', async () => {
    const tab = () =>
      burnerPurse({ chain: connectChain({ rpcUrl: anvil.url }), privateKey: secretOf('shared'), faucetUrl });
    const tabs = [tab(), tab(), tab()];
    const payees = [0, 1, 2, 3, 4, 5].map((index) => addressOf(secretOf(`payee ${index}`)));
    await Promise.all(payees.map((payee, index) => tabs[index % 3].send(payee, STAKE)));
    expect(await Promise.all(payees.map(chain.balance))).toEqual(payees.map(() => STAKE));
  });

  test('with no faucet says what it lacks, and where to send it', async () => {
    const purse = burnerPurse({ chain, privateKey: secretOf('empty') });
    const { port } = await seatedWith(purse);
    const message = expect.stringContaining(purse.address);
    await expect(port.ensureReserve()).rejects.toMatchObject({ code: 'funds', message });
  });

  test('holds a reserve for a game without stakes, and tops it up when a call needs more', async () => {
    const game = await seatedWith(burnerPurse({ chain, privateKey: await world.richKey('rich') }), {
      stake: 0n,
    });
    const reserve = await chain.reserve();
    await game.port.ensureReserve();
    expect(await game.held()).toBe(reserve);
    await world.setBalance(game.account, 1n);
    expect((await game.port.send(await game.dispute(scripted(), 1))).succeeded).toBe(true);
    await expect(game.port.sweep()).rejects.toThrow('Finish the game first');
    expect(await game.held()).toBeGreaterThan(reserve / 2n);
  });

  test('pays nothing for a deposit that is too late', async () => {
    const game = await seatedWith(burnerPurse({ chain, privateKey: await world.richKey('late') }));
    await world.at(game.terms.fundingDeadline);
    await expect(game.port.send({ call: 'deposit', seat: 0 })).rejects.toMatchObject({ reason: 'TooLate' });
    expect(await game.held()).toBe(0n);
  });
});

describe('a wallet', () => {
  test('prompts once for a whole game, with a dispute', async () => {
    const { purse, prompts } = await wallet();
    const game = await seatedWith(purse);
    await Promise.all([game.port.ensureReserve(), game.port.send({ call: 'deposit', seat: 0 })]);
    await game.ports[1].send({ call: 'deposit', seat: 1 });
    await game.port.send(await game.dispute(scripted(), 1));
    await game.port.send(game.settle({ epoch: 0, shares: [1, 1] }));
    await game.port.sweep();
    expect([prompts, await game.held()]).toEqual([['eth_sendTransaction'], 0n]);
  });

  test('that declines, or is on another network, gives a clear error and sends nothing', async () => {
    const payee = addressOf(secretOf('payee'));
    const send = async (behaviour) => (await wallet(behaviour)).purse.send(payee, STAKE);
    await expect(send({ declines: true })).rejects.toMatchObject({ code: 'declined' });
    await expect(send({ chainId: 1 })).rejects.toThrow('Switch it to chain 31337');
    expect(await chain.balance(payee)).toBe(0n);
    await send({ chainId: 1, switches: true });
    expect(await chain.balance(payee)).toBe(STAKE);
  });
});

test('a wallet that does not know the chain is offered it, unless its owner has declined to switch', async () => {
  const [address] = await anvil.call<string[]>('eth_accounts');
  async function offersAfter(code) {
    const offers = [];
    async function request({ method, params }) {
      if (method === 'eth_requestAccounts') return [address];
      if (method === 'eth_chainId') return offers[0]?.chainId ?? '0x1';
      if (method === 'wallet_switchEthereumChain') throw { code };
      return method === 'wallet_addEthereumChain' ? offers.push(...params) : anvil.call(method, ...params);
    }
    const purse = await walletPurse({ chain, provider: { request } as never });
    await purse.send(addressOf(secretOf('offered')), STAKE).catch(({ code }) => offers.push(code));
    return offers;
  }
  expect(await offersAfter(4902)).toMatchObject([{ chainId: toHex(31337), rpcUrls: [anvil.url] }]);
  expect(await offersAfter(4001)).toEqual(['wrong-network']);
});

test('no purse pays through an RPC that names another chain than the one expected', async () => {
  const pinned = connectChain({ rpcUrl: anvil.url, chainId: 5 });
  const [address] = await anvil.call<string[]>('eth_accounts');
  const asked = [];
  async function request({ method }) {
    asked.push(method);
    return [address];
  }
  const purses = [
    burnerPurse({ chain: pinned, privateKey: secretOf('pinned purse'), faucetUrl }),
    await walletPurse({ chain: pinned, provider: { request } as never }),
  ];
  for (const purse of purses)
    await expect(purse.send(addressOf(secretOf('pinned seat')), STAKE)).rejects.toMatchObject({
      code: 'wrong-network',
    });
  expect(asked).toEqual(['eth_requestAccounts']);
});
