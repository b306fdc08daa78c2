import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { toHex } from 'viem';
import { afterAll, describe, expect, test } from 'vitest';
import { encodeCall } from '../../channel/chain/calldata.ts';
import { connectChain } from '../../channel/chain/connect.ts';
import type { Manifest } from '../../channel/model/manifest.ts';
import { PASS, scripted, scriptedChain, WIN } from '../contracts/scripted-chain.ts';
import { STAKE, secretOf } from '../support/chain.ts';

const world = await scriptedChain();
const { anvil, chain, table } = world;
const DRAW = { epoch: 0, shares: [1, 1] };
const failsWith = (work, code) => expect(work).rejects.toMatchObject({ name: 'ChainError', code });

/** A way to anvil that records each request, and can be cut. */
async function tap(target = anvil.url) {
  const line = { requests: [], isDown: false, url: '' };
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    if (line.isDown) return response.destroy();
    line.requests.push({ ...JSON.parse(`${body}`), token: request.headers['x-token'] });
    const headers = { 'content-type': 'application/json' };
    response
      .writeHead(200, headers)
      .end(await (await fetch(target, { method: 'POST', headers, body })).text());
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  line.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  servers.push(server);
  return line;
}
const servers = [];
afterAll(() => Promise.all(servers.map((server) => server.close().closeAllConnections())));

const portOf = (game, seat, options = {}) =>
  connectChain({ rpcUrl: anvil.url, ...options }).port({
    terms: game.terms,
    account: game.accounts[seat],
    keys: [],
  });

async function withoutAutomine(body) {
  await anvil.call('evm_setAutomine', false);
  await body().finally(() => anvil.call('evm_setAutomine', true));
}

/** The pending transactions, once there are this many. */
async function pending(count = 1) {
  const list = async () => Object.values((await anvil.call('txpool_content')).pending).flatMap(Object.values);
  await expect.poll(list, { interval: 10 }).toHaveLength(count);
  return list();
}

describe('reading', () => {
  test('a returning client gets the same view from single blocks, and an idle one asks for no logs', async () => {
    const game = await world.forced();
    await game.play(0, PASS);
    await world.mine(5);
    await game.play(1, PASS, { last: true });
    await game.ports[0].send(game.resume(await game.here()));
    const line = await tap();
    const port = portOf(game, 1, { rpcUrl: line.url, headers: { 'x-token': 'mine' } });
    const logRequests = () => line.requests.splice(0).filter(({ method }) => method === 'eth_getLogs');
    expect({ ...(await port.read()), now: 0 }).toEqual({ ...(await game.read()), now: 0 });
    expect(logRequests().map(({ params: [{ fromBlock, toBlock }] }) => toBlock - fromBlock)).toEqual([
      0, 0, 0, 0, 0, 0,
    ]);
    await port.read();
    expect(line.requests.map(({ method, token }) => `${token} ${method}`)).toEqual(['mine eth_call']);
    await game.ports[0].send(game.settle({ ...DRAW, epoch: 1 }));
    expect((await port.read()).closing.kind).toBe('settled');
    expect(logRequests()).toHaveLength(2);
  });

  test('time runs on an idle devnet', async () => {
    const game = await table({ stake: 0n });
    await world.mine();
    const before = await chain.now();
    await anvil.call('evm_increaseTime', 1000);
    expect(await chain.now()).toBeGreaterThanOrEqual(before + 999);
    expect((await game.read()).now).toBeGreaterThanOrEqual(before + 999);
  });

  test('a devnet that was rewound or wiped says so', async () => {
    const game = await table({ funded: false });
    await world.undoing(() => game.ports[0].send({ call: 'deposit', seat: 0 }).then(game.read));
    await failsWith(game.read(), 'wiped');
    await world.undoing(async () => {
      await anvil.call('anvil_setCode', game.terms.adjudicator, '0x');
      await expect(game.ports[1].read()).rejects.toThrow(/wiped or rewound/);
    });
  });

  test('a port refuses an RPC of another chain', async () => {
    const game = await table({ stake: 0n, chainId: 1 });
    await failsWith(game.read(), 'wrong-network');
    await failsWith(game.ports[0].send(game.settle(DRAW)), 'wrong-network');
  });
});

describe('a public chain', async () => {
  const publicWorld = await scriptedChain(['--chain-id', '5']);

  test('is followed through a reorganisation', async () => {
    const game = await publicWorld.table({ chainId: 5 });
    await publicWorld.undoing(async () => {
      await game.ports[0].send(await game.dispute(scripted(), 5));
      expect((await game.read()).dispute.turn).toBe(5);
    });
    await failsWith(game.read(), 'unreachable');
    await game.ports[1].send(await game.dispute(scripted(), 7));
    expect((await game.read()).dispute.turn).toBe(7);
  });
});

describe('sending', () => {
  test('a call that would revert spends nothing, and one account can send several at once', async () => {
    const game = await table({ seats: 3, funded: false });
    const [port] = game.ports;
    await expect(port.send(game.settle(DRAW))).rejects.toThrow('not every stake is in');
    expect(await chain.balance(game.terms.seats[0].account)).toBe(100n * STAKE);
    await Promise.all([0, 1, 2].map((seat) => port.send({ call: 'deposit', seat })));
    expect((await game.read()).paid).toBe(0b111);
  });

  test('a dropped transaction is sent again', async () => {
    const game = await table({ stake: 0n });
    await withoutAutomine(async () => {
      const sending = portOf(game, 0, { patienceMs: 500 }).send(game.settle(DRAW));
      await anvil.call('anvil_dropTransaction', (await pending())[0].hash);
      await pending();
      await world.mine();
      expect(await sending).toMatchObject({ call: 'settle', succeeded: true });
    });
  });

  test('an underpriced transaction is replaced', async () => {
    const game = await table({ stake: 0n });
    await withoutAutomine(async () => {
      const sending = portOf(game, 0, { patienceMs: 500 }).send(game.settle(DRAW));
      const [first] = await pending();
      await anvil.call('anvil_setNextBlockBaseFeePerGas', toHex(10n * BigInt(first.maxFeePerGas)));
      await world.mine();
      const miner = setInterval(world.mine, 200);
      const receipt = await sending.finally(() => clearInterval(miner));
      expect(receipt.succeeded).toBe(true);
      expect(receipt.hash).not.toBe(first.hash);
    });
  });

  test('a transaction that loses a race is reported as reverted', async () => {
    const game = await table();
    await withoutAutomine(async () => {
      const sending = game.ports[0].send(game.settle(DRAW));
      const [{ to, maxFeePerGas }] = await pending();
      const [from] = await anvil.call<string[]>('eth_accounts');
      const data = encodeCall(game.terms, -1, game.settle(DRAW));
      const gasPrice = toHex(2n * BigInt(maxFeePerGas));
      await anvil.call('eth_sendTransaction', { from, to, data, gas: toHex(200_000), gasPrice });
      await world.mine();
      expect((await sending).succeeded).toBe(false);
    });
    expect(await game.gains()).toEqual([STAKE, STAKE]);
  });

  test('an RPC that is down for a while loses nothing', async () => {
    const [game, line] = [await table(), await tap()];
    const port = portOf(game, 0, { rpcUrl: line.url });
    line.isDown = true;
    await Promise.all(
      [port.read(), port.send(game.settle(DRAW))].map((work) => failsWith(work, 'unreachable')),
    );
    line.isDown = false;
    expect((await port.send(game.settle(DRAW))).succeeded).toBe(true);
  });

  test('an account that cannot pay for a costly step still plays its input', async () => {
    const game = await world.forced(scripted({ awaited: 0b01, fault: 'step is costly' }));
    await world.setBalance(game.terms.seats[0].account, (await chain.reserve()) / 8n);
    await game.play(0, PASS, { last: true });
    expect((await game.read()).dispute).toMatchObject({ turn: 5, inputs: [{ input: PASS }, undefined] });
  });

  test('a watchtower with no ether is told where to send it', async () => {
    const game = await table();
    const port = chain.port({ terms: game.terms, account: secretOf('poor'), keys: [] });
    await expect(port.send(game.settle(DRAW))).rejects.toThrow(
      /^Send [\d.]+ ETH to 0x\w{40}, to pay for settle/,
    );
  });
});

test('a transaction attests only the step or state that it holds', async () => {
  const game = await world.forced();
  const opened = { ...(await game.here()), transaction: (await game.read()).dispute.transaction };
  await game.play(0, PASS);
  await game.play(1, PASS, { last: true });
  const [step] = (await game.read()).steps;
  const reached = { ...(await game.here()), transaction: step.transaction };
  for (const claim of [opened, step, reached]) expect(await chain.attests(game.terms, claim)).toBe(true);
  const other = scripted({ steps: 9 });
  const stepChanges = [
    { before: other },
    { after: other },
    { timedOut: 1 },
    { inputs: [{ input: PASS }, { input: WIN }] },
  ];
  const changes = [{ epoch: 1 }, { turn: 4 }, { transaction: secretOf('none') }];
  const forged = [
    ...[...changes, ...stepChanges, { transaction: opened.transaction }].map((change) => ({
      ...step,
      ...change,
    })),
    ...[...changes, { state: other }].map((change) => ({ ...opened, ...change })),
  ];
  for (const claim of forged) expect(await chain.attests(game.terms, claim)).toBe(false);
  expect(await chain.attests({ ...game.terms, game: 'another' }, step)).toBe(false);
});

test("a deployment passes only with this build's code, on the right chain", async () => {
  const { adjudicator, referee } = world;
  const check = (game, chainId = 31337) => {
    const games = { test: { referee, libraries: [], keys: [], ...game } };
    return chain.checkDeployment(
      { version: 1, adjudicator, libraries: [], games } as Manifest,
      'test',
      chainId,
    );
  };
  await check({});
  await failsWith(check({}, 1), 'wrong-network');
  await expect(check({ referee: { ...referee, codeHash: adjudicator.codeHash } })).rejects.toThrow(
    'has other code',
  );
  const missing = { ...referee, address: `0x${'ab'.repeat(20)}` };
  await expect(check({ libraries: [missing] })).rejects.toThrow('is not on this chain');
  const head = await anvil.call('eth_blockNumber');
  expect(await world.deploy(world.compiled)).toEqual(adjudicator);
  expect(await anvil.call('eth_blockNumber')).toBe(head);
});
