import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { afterAll, expect, it } from 'vitest';
import { type Devnet, startDevnet } from '../../cli/devnet/devnet.ts';

const root = mkdtempSync(join(tmpdir(), 'countersign-devnet-'));
afterAll(() => rmSync(root, { recursive: true }));
const newFolder = () => mkdtempSync(join(root, 'data-'));
const journalIn = (folder: string) => join(folder, 'devnet.journal');

/** Creation code that logs the block's time, its random value, and the hash of the twentieth block before it. */
const LOG_BLOCK_FACTS = '0x601443034042445f5fa3';

async function read(devnet: Devnet, method: string, ...params: unknown[]) {
  const outcome = await devnet.ask(method, params);
  if ('error' in outcome) throw new Error(outcome.error.message);
  return outcome.result;
}

async function fundedSender(devnet: Devnet) {
  const account = privateKeyToAccount(generatePrivateKey());
  await devnet.fund(account.address, 10n ** 18n);
  const sign = (nonce: number) =>
    account.signTransaction({
      chainId: 31337,
      nonce,
      data: LOG_BLOCK_FACTS,
      gas: 99_000n,
      maxFeePerGas: 10n ** 10n,
    });
  return { address: account.address, sign };
}

async function everything(devnet: Devnet, address: string) {
  const logs = await read(devnet, 'eth_getLogs', { fromBlock: '0x0' });
  return {
    id: devnet.id,
    logs,
    receipts: await Promise.all(
      logs.map((log) => read(devnet, 'eth_getTransactionReceipt', log.transactionHash)),
    ),
    latest: await read(devnet, 'eth_getBlockByNumber', 'latest', true),
    balance: await read(devnet, 'eth_getBalance', address, 'latest'),
  };
}

async function usedFolder() {
  const folder = newFolder();
  const devnet = await startDevnet(folder);
  const { address, sign } = await fundedSender(devnet);
  await read(devnet, 'eth_sendRawTransaction', await sign(0));
  const before = await everything(devnet, address);
  await devnet.stop();
  return { folder, address, before };
}

it('comes back with the same blocks, logs, balances and clock, after transactions in any order', async () => {
  const folder = newFolder();
  const first = await startDevnet(folder);
  const { address, sign } = await fundedSender(first);
  const raw = await Promise.all([2, 0, 3, 1, 4, 6].map(sign));
  await Promise.all(raw.slice(0, 4).map((transaction) => read(first, 'eth_sendRawTransaction', transaction)));
  await expect(read(first, 'eth_sendRawTransaction', raw[1])).rejects.toThrow();
  await first.advanceTime(86_400);
  for (const transaction of raw.slice(4)) await read(first, 'eth_sendRawTransaction', transaction);
  await first.fund(address, 7n);
  const before = await everything(first, address);
  expect(before.logs).toHaveLength(5);
  await first.stop();

  const second = await startDevnet(folder);
  expect(await everything(second, address)).toEqual(before);
  // The transaction that waited for this nonce was answered too, so it is still there.
  await read(second, 'eth_sendRawTransaction', await sign(5));
  const after = await everything(second, address);
  expect(after.logs).toHaveLength(7);
  expect((Number(after.latest.timestamp) - Date.now() / 1000) / 86_400).toBeCloseTo(1, 3);
  await second.stop();

  const third = await startDevnet(folder);
  expect(await everything(third, address)).toEqual(after);
  await third.stop();
});

it('is the same chain from its snapshot, from a damaged one and from none', async () => {
  const folder = newFolder();
  const first = await startDevnet(folder);
  const { address, sign } = await fundedSender(first);
  for (let count = 0; count < 70; count++) await first.fund(address, 1n);
  for (let nonce = 0; nonce < 35; nonce++) await read(first, 'eth_sendRawTransaction', await sign(nonce));
  await first.stop();

  const second = await startDevnet(folder);
  // A snapshot holds no older states, which shows that this start did not replay them.
  await expect(read(second, 'eth_getBalance', address, '0x1')).rejects.toThrow();
  await read(second, 'eth_sendRawTransaction', await sign(35));
  const expected = await everything(second, address);
  await second.stop();

  const file = join(folder, 'devnet.snapshot');
  const text = readFileSync(file, 'utf8');
  for (const content of [text, `${text.slice(0, 900)}00ff${text.slice(904)}`, '']) {
    writeFileSync(file, content);
    const devnet = await startDevnet(folder);
    expect(await everything(devnet, address)).toEqual(expected);
    await devnet.stop();
  }
});

it('drops the half line that a crash leaves, and goes on after it', async () => {
  const { folder, address, before } = await usedFolder();
  appendFileSync(journalIn(folder), '12345678 {"kind":"blo');
  for (let restart = 0; restart < 2; restart++) {
    const devnet = await startDevnet(folder);
    expect(await everything(devnet, address)).toEqual(before);
    await devnet.fund(address, 0n);
    await devnet.stop();
  }
});

it.each([
  ['a changed entry', (text: string) => text.replace('"wei":"0xd', '"wei":"0xe'), /line 2 .* checksum/],
  ['a lost entry', (text: string) => text.replace(/.*"fund".*\n/, ''), /no longer gives the same blocks/],
  ['another file in its place', () => 'notes', /no header/],
])('refuses a journal with %s, and leaves it as it is', async (_, damage, cause) => {
  const { folder } = await usedFolder();
  const damaged = damage(readFileSync(journalIn(folder), 'utf8'));
  writeFileSync(journalIn(folder), damaged);
  await expect(startDevnet(folder)).rejects.toThrow(cause);
  await expect(startDevnet(folder)).rejects.toThrow('move it away');
  expect(readFileSync(journalIn(folder), 'utf8')).toBe(damaged);
});

it('stops answering once it cannot keep its journal', async () => {
  const folder = newFolder();
  const devnet = await startDevnet(folder);
  const { sign } = await fundedSender(devnet);
  appendFileSync(journalIn(folder), 'x');
  await expect(read(devnet, 'eth_sendRawTransaction', await sign(0))).rejects.toThrow('The devnet stopped');
  await expect(read(devnet, 'eth_blockNumber')).rejects.toThrow('The devnet stopped');
  expect((await devnet.failure).message).toContain('another program wrote');
  await devnet.stop();
});

it('has a new identity after it is wiped', async () => {
  const { folder, before } = await usedFolder();
  rmSync(folder, { recursive: true });
  const devnet = await startDevnet(folder);
  expect(devnet.id).not.toBe(before.id);
  await devnet.stop();
});
