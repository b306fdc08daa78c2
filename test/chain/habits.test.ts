import { toHex } from 'viem';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { burnerPurse } from '../../channel/chain/burner-purse.ts';
import { connectChain } from '../../channel/chain/connect.ts';
import { addressOf } from '../../channel/model/signing/account-signature.ts';
import { PASS, refused, scripted, scriptedChain } from '../contracts/scripted-chain.ts';
import { STAKE, secretOf } from '../support/chain.ts';
import { type Habit, startProvider } from '../support/provider.ts';

const chainId = 4242;
const world = await scriptedChain(['--chain-id', `${chainId}`, '--slots-in-an-epoch', '2']);
const { anvil } = world;
const { balance } = world.chain;
const FINALITY_BLOCKS = 4;
const DRAW = { epoch: 0, shares: [1, 1] };
let keys = 0;
const newKey = () => secretOf(`key ${keys++}`);
const table = (options = {}) => world.table({ chainId, ...options });

/** A provider with these habits, and a rich purse that reaches the chain through it. */
async function through(habits: Habit[], options = {}) {
  const provider = await startProvider(anvil, habits);
  onTestFinished(provider.stop);
  const connect = () => connectChain({ rpcUrl: provider.url, ...options });
  const privateKey = await world.richKey(`purse ${keys++}`);
  const openPurse = () => burnerPurse({ chain: connect(), privateKey });
  const portOf = (game, purse?) =>
    connect().port({ terms: game.terms, account: game.accounts[0], keys: [], purse });
  const asked = (method) => provider.requests.filter((call) => call.method === method);
  return { provider, connect, privateKey, openPurse, portOf, asked };
}

/** A transaction from a key that the client also holds. Resolves once it is mined. */
async function sendFromElsewhere(transaction) {
  await anvil.call('anvil_impersonateAccount', transaction.from);
  const hash = await anvil.call('eth_sendTransaction', transaction);
  await vi.waitUntil(() => anvil.call('eth_getTransactionReceipt', hash), { timeout: 30_000, interval: 5 });
}

/** A table whose first seat has an empty account, and has not paid. */
async function unpaid() {
  const game = await table({ funded: false });
  const [{ account }] = game.terms.seats;
  await world.setBalance(account, 0n);
  await world.mine();
  return { ...game, account };
}

describe('a payment', () => {
  test('is made once, however late its receipt is', async () => {
    const { openPurse } = await through(['lateReceipts'], { patienceMs: 20 });
    const payee = addressOf(newKey());
    await openPurse().send(payee, STAKE);
    expect(await balance(payee)).toBe(STAKE);
  });

  test('is made once, and reported as made, when the answer to it is lost', async () => {
    const { provider, openPurse } = await through([]);
    provider.intercept = (call, ask) =>
      call.method === 'eth_sendRawTransaction' ? ask(call).then(() => Promise.reject()) : undefined;
    const payee = addressOf(newKey());
    await openPurse().send(payee, STAKE);
    expect(await balance(payee)).toBe(STAKE);
  });

  test('takes the next nonce when a tab with no locks has taken its own', async () => {
    const { provider, openPurse, privateKey, asked } = await through(['lateReceipts']);
    const [payee, other] = [addressOf(newKey()), addressOf(newKey())];
    const from = addressOf(privateKey);
    provider.intercept = (call, ask) =>
      call.method === 'eth_sendRawTransaction' && asked(call.method).length === 1
        ? sendFromElsewhere({ from, to: other, value: toHex(STAKE) }).then(() => ask(call))
        : undefined;
    await openPurse().send(payee, STAKE);
    expect([await balance(payee), await balance(other)]).toEqual([STAKE, STAKE]);
  });

  test('takes the next nonce when its own was taken long before the node told the fees', async () => {
    const { provider, openPurse, privateKey } = await through([], { patienceMs: 20 });
    const [payee, other] = [addressOf(newKey()), addressOf(newKey())];
    let isOvertaken = false;
    provider.intercept = (call, ask) => {
      if (isOvertaken) return undefined;
      if (call.method === 'eth_getBlockByNumber') return Promise.resolve({ error: { code: 429 } });
      if (call.method !== 'eth_getTransactionCount') return undefined;
      return ask(call).finally(async () => {
        await sendFromElsewhere({ from: addressOf(privateKey), to: other, value: toHex(STAKE) });
        await world.mine(64);
        isOvertaken = true;
      });
    };
    await openPurse().send(payee, STAKE);
    expect([await balance(payee), await balance(other)]).toEqual([STAKE, STAKE]);
  });

  test('waits its turn among all that share the key, so that none is sent in vain', async () => {
    const { openPurse, asked } = await through([]);
    const payees = Array.from({ length: 8 }, () => addressOf(newKey()));
    await Promise.all(payees.map((payee) => openPurse().send(payee, STAKE)));
    expect(asked('eth_sendRawTransaction')).toHaveLength(payees.length);
  });
});

describe('a stake is drawn once', () => {
  test('where receipts come before their block', async () => {
    const { portOf, openPurse } = await through(['earlyReceipts']);
    const game = await unpaid();
    const port = portOf(game, openPurse());
    await port.ensureReserve();
    await port.send({ call: 'deposit', seat: 0 });
    await port.ensureReserve();
    expect(await balance(game.account)).toBeLessThan(STAKE / 2n);
  });

  test('when the transfer from before a reload arrives while the next is on its way', async () => {
    const { provider, portOf, openPurse, privateKey, asked } = await through([]);
    const game = await unpaid();
    const earlier = { from: addressOf(privateKey), to: game.account, value: toHex((STAKE * 11n) / 10n) };
    provider.intercept = (call, ask) =>
      call.method === 'eth_sendRawTransaction' && asked(call.method).length === 1
        ? sendFromElsewhere(earlier).then(() => ask(call))
        : undefined;
    await portOf(game, openPurse()).ensureReserve();
    expect(await balance(game.account)).toBe(BigInt(earlier.value));
  });
});

test('a deposit that waits for the purse holds up no other call of its account', async () => {
  const { portOf, openPurse } = await through([]);
  const game = await unpaid();
  const purse = openPurse();
  async function send(to, wei) {
    await refused(port.send(game.settle(DRAW)), 'NotFunded');
    await purse.send(to, wei);
  }
  const port = portOf(game, { ...purse, send });
  expect((await port.send({ call: 'deposit', seat: 0 })).succeeded).toBe(true);
});

describe('a purse that holds less than a reserve', () => {
  async function poorPurse(part: bigint, beside = 0n) {
    const { portOf, openPurse } = await through([]);
    const purse = openPurse();
    await world.setBalance(purse.address, beside + (await world.chain.reserve()) / part);
    return { portOf: (game) => portOf(game, purse), purse };
  }

  test('still pays for a move', async () => {
    const game = await world.forced(scripted(), { chainId });
    await world.mine();
    await world.setBalance(game.terms.seats[0].account, 0n);
    const port = (await poorPurse(3n)).portOf(game);
    const move = { call: 'play', ...(await game.here()), seat: 0, input: PASS, last: false } as const;
    expect((await port.send(move)).succeeded).toBe(true);
    await port.ensureReserve();
  });

  test('stakes only if it can also pay for a claim', async () => {
    const game = await unpaid();
    const deposit = async (part) =>
      (await poorPurse(part, STAKE)).portOf(game).send({ call: 'deposit', seat: 0 });
    await expect(deposit(20n)).rejects.toMatchObject({ code: 'funds' });
    expect(await balance(game.account)).toBe(0n);
    expect((await deposit(3n)).succeeded).toBe(true);
  });
});

describe('emptying an account', () => {
  async function holding(habits: Habit[]) {
    const [way, game] = [await through(habits), await table({ stake: 0n })];
    return { ...way, port: way.portOf(game), ...game.terms.seats[0] };
  }

  test('leaves room for the L1 fee', async () => {
    const { port, account } = await holding(['l1Fee']);
    const payee = addressOf(newKey());
    expect(await port.empty(payee)).toBe(await balance(payee));
    expect(await balance(account)).toBeLessThan(STAKE / 10_000n);
    expect(await port.empty(payee)).toBe(0n);
  });

  test('fails if the node refuses the transfer', async () => {
    const { provider, port, payout } = await holding([]);
    const error = { code: -32000, message: 'insufficient funds for gas * price + value' };
    provider.intercept = ({ method }) =>
      method === 'eth_sendRawTransaction' ? Promise.resolve({ error }) : undefined;
    await expect(port.empty(payout)).rejects.toMatchObject({ code: 'funds' });
  });

  test('fails if the transfer is mined and reverts', async () => {
    const [{ provider, port }, receiver] = [await holding([]), await world.receiver()];
    provider.intercept = (call, ask) =>
      call.method === 'eth_sendRawTransaction' ? receiver.behave('reverts').then(() => ask(call)) : undefined;
    await expect(port.empty(receiver.address)).rejects.toMatchObject({ code: 'reverted' });
  });

  test('fails while a spike in fees makes real money look like dust', async () => {
    const { provider, port, account, payout } = await holding([]);
    await world.setBalance(account, STAKE / 100n);
    provider.intercept = ({ method }) =>
      method === 'eth_maxPriorityFeePerGas' ? Promise.resolve({ result: toHex(10n ** 12n) }) : undefined;
    await expect(port.empty(payout)).rejects.toThrow('Fees are too high');
  });

  test('into itself fails', async () => {
    const { port, account } = await holding([]);
    await expect(port.empty(account)).rejects.toThrow('into itself');
  });
});

describe('reading', () => {
  test("finds events far apart within the cap on logs, where contracts see another chain's blocks", async () => {
    const { portOf, provider } = await through(['otherBlockNumbers', 'logCap']);
    const game = await table();
    const port = portOf(game);
    expect((await port.read()).paid).toBe(0b11);
    await world.mine(400);
    await game.ports[0].send(await game.dispute(scripted(), 5));
    await world.mine(100);
    expect(await port.read()).toEqual(await game.read());
    provider.requests.length = 0;
    expect(await portOf(game).read()).toEqual(await game.read());
    // Paging through these 24,000 blocks would take 48 requests.
    expect(provider.requests.length).toBeLessThan(40);
  });

  test('keeps no event of a chain that is reorganised between two requests for logs', async () => {
    const { portOf, provider } = await through([]);
    const game = await table({ seats: 3, funded: false });
    const port = portOf(game);
    const deposit = (seat) => game.ports[seat].send({ call: 'deposit', seat });
    const fork = await anvil.call('evm_snapshot');
    await deposit(0);
    expect((await port.read()).paid).toBe(0b001);
    await deposit(1);
    provider.intercept = async (call, ask) => {
      const answer = await ask(call);
      if (call.method !== 'eth_getLogs') return answer;
      provider.intercept = undefined;
      await anvil.call('evm_revert', fork);
      // New ports, since the others have followed the old chain.
      for (const seat of [2, 1])
        await world.chain
          .port({ terms: game.terms, account: game.accounts[seat], keys: [] })
          .send({ call: 'deposit', seat });
      return answer;
    };
    expect((await port.read()).paid).toBe(0b110);
  });

  test('through a node that has stalled shows no deadline as passed', async () => {
    const { portOf, provider } = await through(['wallClockPending']);
    const game = await table({ funded: false });
    await provider.stall();
    for (const seat of [0, 1]) await game.ports[seat].send({ call: 'deposit', seat });
    await anvil.advanceTime(1000);
    const port = portOf(game);
    const stalled = await port.read();
    expect(stalled.paid).toBe(0);
    expect(stalled.now).toBeLessThan(game.terms.fundingDeadline);
    provider.catchUp();
    expect((await port.read()).paid).toBe(0b11);
  });

  test('an idle channel whose events are final is one request', async () => {
    const { portOf, provider } = await through([]);
    const port = portOf(await world.forced(scripted(), { chainId }));
    await world.mine();
    await anvil.advanceTime(1000);
    await world.mine(FINALITY_BLOCKS);
    await port.read();
    await world.mine();
    provider.requests.length = 0;
    await port.read();
    expect(provider.requests.map(({ method }) => method)).toEqual(['eth_call']);
  });
});

describe('a view is final', () => {
  test('once its closing is in a finalized block, and never after a reorganisation took that out', async () => {
    const { portOf, asked } = await through([]);
    const game = await table();
    const port = portOf(game);
    await world.mine(FINALITY_BLOCKS);
    expect((await port.read()).isFinal).toBe(false);
    expect(asked('eth_getBlockByNumber').map(({ params }) => params[0])).not.toContain('finalized');
    await world.undoing(async () => {
      await game.ports[0].send(game.settle({ epoch: 0, shares: [1, 0] }));
      expect(await port.read()).toMatchObject({ closing: { shares: [1, 0] }, isFinal: false });
    });
    await game.ports[0].send(game.settle(DRAW));
    await world.mine(FINALITY_BLOCKS);
    expect(await port.read()).toMatchObject({ closing: { shares: [1, 1] }, isFinal: false });
    await world.mine();
    expect(await port.read()).toMatchObject({ closing: { shares: [1, 1] }, isFinal: true });
  });

  test('with no stake in, only once the funding deadline is final', async () => {
    const game = await table({ funded: false });
    await anvil.advanceTime(1000);
    expect((await game.read()).isFinal).toBe(false);
    await world.mine(FINALITY_BLOCKS);
    expect((await game.read()).isFinal).toBe(true);
  });
});

describe('a rate limit', () => {
  test('of the RPC is waited out', async () => {
    const { provider, connect } = await through([]);
    const error = { code: 429, message: 'Capacity exceeded.' };
    provider.intercept = () => (provider.requests.length <= 4 ? Promise.resolve({ error }) : undefined);
    expect(await connect().id()).toBe(chainId);
  });

  test('of the faucet is waited out', async () => {
    const { provider } = await through(['rateLimits']);
    const payee = addressOf(newKey());
    await burnerPurse({ chain: world.chain, privateKey: newKey(), faucetUrl: provider.faucetUrl }).send(
      payee,
      STAKE,
    );
    expect(await balance(payee)).toBe(STAKE);
  });

  test('that does not end is called what it is', async () => {
    const { provider, connect } = await through([]);
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    provider.intercept = async () => {
      vi.setSystemTime(Date.now() + 40_000);
      return { error: { code: -32005, message: 'Rate limit exceeded' } };
    };
    await expect(connect().id()).rejects.toThrow('asks for fewer requests');
  });
});

test("the adjudicator's reason is read from each node's form of a revert", async () => {
  const { provider, portOf } = await through(['otherReverts']);
  const game = await table({ funded: false });
  await refused(portOf(game).send(game.settle(DRAW)), 'NotFunded');
  provider.behave([]);
  const forms = [
    (data) => ({ code: -32603, message: 'Internal error', data: { message: 'execution reverted', data } }),
    (data) => ({ code: -32000, message: `execution reverted: ${data}` }),
  ];
  for (const form of forms) {
    provider.intercept = (call, ask) =>
      ask(call).then((answer) => (answer.error ? { error: form(answer.error.data) } : answer));
    await refused(portOf(game).send(game.settle(DRAW)), 'NotFunded');
  }
});
