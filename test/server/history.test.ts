import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Anvil } from '../../cli/devnet/anvil.ts';
import { type Devnet, startDevnet } from '../../cli/devnet/devnet.ts';
import { startDevnetAnvil } from '../../cli/devnet/devnet-anvil.ts';

const account = privateKeyToAccount(generatePrivateKey());
const topic = (n: number) => `0x${`${n}`.padStart(64, '0')}`;
const hashes: string[] = [];
let devnet: Devnet;
let anvil: Anvil;

const ask = async (method: string, ...params: unknown[]) => Object(await devnet.ask(method, params));
/** The two chains differ in their times, and so in their blocks' hashes. */
const comparable = (value: unknown) =>
  JSON.parse(
    JSON.stringify(value, (key, field) => (/^block(Hash|Timestamp)$|blob/i.test(key) ? undefined : field)),
  );

beforeAll(async () => {
  // A fork lowers the base fee after the empty first block, as EIP-1559 says. Anvil on its own does not.
  [devnet, anvil] = await Promise.all([startDevnet(), startDevnetAnvil(['--base-fee', '875000000'])]);
  await devnet.fund(account.address, 10n ** 18n);
  await anvil.call('anvil_setBalance', account.address, `0x${(10n ** 18n).toString(16)}`);
  // Nonce 1 waits for nonce 0, so one block holds both.
  for (const nonce of [1, 0, 2, 3, 4]) {
    const signed = await account.signTransaction({
      chainId: 31337,
      nonce,
      // Logs the topics nonce % 2 and nonce.
      data: `0x600${nonce}600${nonce % 2}5f5fa2`,
      gas: 99_000n,
      maxFeePerGas: 10n ** 10n,
      maxPriorityFeePerGas: BigInt(100 - nonce),
    });
    hashes.push((await ask('eth_sendRawTransaction', signed)).result);
    await anvil.call('eth_sendRawTransaction', signed);
    await anvil.call('evm_mine');
  }
});
afterAll(() => Promise.all([devnet.stop(), anvil.stop()]));

it('answers from its journal what anvil answers from memory', async () => {
  const { contractAddress } = (await ask('eth_getTransactionReceipt', hashes[2])).result;
  const filters = [
    {},
    { fromBlock: 'earliest' },
    { fromBlock: '0x2', toBlock: '0x3' },
    { fromBlock: '0x0', address: contractAddress },
    { fromBlock: '0x0', address: [account.address, contractAddress] },
    { fromBlock: '0x0', topics: [topic(1)] },
    { fromBlock: '0x0', topics: [null, [topic(2), topic(3)]] },
    { fromBlock: '0x0', topics: [topic(0), topic(3)] },
  ];
  const calls: [string, ...unknown[]][] = [
    ...filters.map((filter): [string, object] => ['eth_getLogs', filter]),
    ['eth_getTransactionReceipt', hashes[0]],
    ['eth_getTransactionReceipt', topic(9)],
    ['eth_getTransactionByHash', hashes[3]],
    ['eth_getTransactionByHash', topic(9)],
    ['eth_getBlockByNumber', '0x99', false],
    ['eth_getBlockByHash', hashes[0], false],
  ];
  for (const call of calls)
    expect(comparable((await ask(...call)).result), JSON.stringify(call)).toEqual(
      comparable(await anvil.call(...call)),
    );

  const fees = ['eth_feeHistory', '0x4', 'latest', [10, 90]] as const;
  expect(await anvil.call(...fees)).toMatchObject((await ask(...fees)).result);
});

it('finds a block and its logs by hash, and holds its latest block to be final', async () => {
  const { result: block } = await ask('eth_getBlockByNumber', 'finalized', false);
  expect(block.transactions).toEqual([hashes[4]]);
  expect((await ask('eth_getBlockByHash', block.hash, true)).result.transactions).toMatchObject([
    { nonce: '0x4' },
  ]);
  expect((await ask('eth_getLogs', { blockHash: block.hash })).result).toMatchObject([
    { topics: [topic(0), topic(4)] },
  ]);
  expect((await ask('eth_getTransactionCount', account.address, 'finalized')).result).toBe('0x5');
});

it.each([
  ['eth_getBlockByNumber', -1],
  ['eth_getBlockByHash', null],
  ['eth_getTransactionReceipt', '0x12'],
  ['eth_getLogs', { fromBlock: {} }],
  ['eth_getLogs', { topics: [7] }],
  ['eth_getLogs', { blockHash: topic(9) }],
  ['eth_feeHistory', '0x0', 'latest'],
  ['eth_feeHistory', '0x1', '0x99'],
  ['eth_feeHistory', '0x1', 'latest', 'all'],
])('refuses %s of %j', async (method, ...params) => {
  expect((await ask(method, ...params)).error.code).toBe(-32602);
});
