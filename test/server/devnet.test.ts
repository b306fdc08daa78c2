import childProcess from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { FrameFile } from '../../channel/frames.ts';
import { type Devnet, startDevnet } from '../../cli/devnet/devnet.ts';
import { RECORDS_PER_CHECKPOINT } from '../../cli/devnet/miner.ts';
import { chainTime, copyOf, fundedSender, journalIn, newFolder, read, using } from './devnet-folders.ts';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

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
  expect((Number(after.latest.timestamp) - Date.now() / 1000) / 86_400).toBeCloseTo(1, 2);
  await second.stop();

  const third = await startDevnet(folder);
  expect(await everything(third, address)).toEqual(after);
  await third.stop();
});

it('is the same chain after a crash or a stop, checkpoints later, and answers reads all the while', async () => {
  const folder = newFolder();
  const first = await startDevnet(folder);
  const { address, sign } = await fundedSender(first);
  const count = 2 * RECORDS_PER_CHECKPOINT + 25;
  const waiting = await read(first, 'eth_sendRawTransaction', await sign(count + 1));
  // Each read is of an account that anvil must fetch.
  const reads: Promise<unknown>[] = [];
  const stranger = () => `0x${`${1000 + reads.length}`.padStart(40, '0')}`;
  const reader = setInterval(
    () => reads.push(read(first, 'eth_getBalance', stranger(), 'latest').catch(String)),
    5,
  );
  for (let nonce = 0; nonce < count; nonce++) await read(first, 'eth_sendRawTransaction', await sign(nonce));
  clearInterval(reader);
  expect(new Set(await Promise.all(reads))).toEqual(new Set(['0x0']));
  const before = await everything(first, address);
  expect(before.logs).toHaveLength(count);
  const { blockNumber, topics } = before.logs[RECORDS_PER_CHECKPOINT + 5];
  const twentyBefore = `0x${(blockNumber - 20).toString(16)}`;
  expect(topics[2]).toBe((await read(first, 'eth_getBlockByNumber', twentyBefore, false)).hash);
  const crashed = copyOf(folder);
  await first.stop();

  for (const kept of [crashed, folder]) {
    await using(kept, async (devnet) => {
      expect(await everything(devnet, address)).toEqual(before);
      // Anvil would know this state if it held, or had replayed, the whole chain.
      await expect(read(devnet, 'eth_getBalance', address, '0x5')).rejects.toThrow('no longer kept');
      await read(devnet, 'eth_sendRawTransaction', await sign(count));
      expect(await read(devnet, 'eth_getTransactionReceipt', waiting)).toMatchObject({ status: '0x1' });
    });
  }
});

it('answers a read of the pending block while the anvil that follows a checkpoint is slow to start', async () => {
  await using(newFolder(), async (devnet) => {
    const { address } = await fundedSender(devnet);
    const { spawn } = childProcess;
    let pending: Promise<{ number: string }> | undefined;
    vi.spyOn(childProcess, 'spawn').mockImplementationOnce((shell, args, options) => {
      pending = read(devnet, 'eth_getBlockByNumber', 'pending', false);
      return spawn(shell, args.with(1, `sleep 2; ${args[1]}`), options);
    });
    syncBuiltinESMExports();
    await devnet.advanceTime(1);
    while (!pending) await devnet.fund(address, 1n);
    expect((await pending).number).toBe('0x2');
    expect(await read(devnet, 'eth_blockNumber')).toBe('0x1');
  });
});

it("keeps a contract's storage from one checkpoint to the next, also a slot that is cleared", async () => {
  const folder = newFolder();
  const account = privateKeyToAccount(generatePrivateKey());
  const send = async (devnet: Devnet, nonce: number, fields: object) => {
    const fees = { chainId: 31337, gas: 99_000n, maxFeePerGas: 10n ** 10n };
    const signed = await account.signTransaction({ ...fees, nonce, ...fields });
    return read(devnet, 'eth_getTransactionReceipt', await read(devnet, 'eth_sendRawTransaction', signed));
  };
  const { contractAddress: to } = await using(folder, async (devnet) => {
    await devnet.fund(account.address, 10n ** 18n);
    // It stores what it is paid in the slot that the length of its input names.
    return send(devnet, 0, { data: '0x623436555f526003601df3' });
  });
  await using(folder, async (devnet) => {
    await send(devnet, 1, { to, value: 7n });
    await send(devnet, 2, { to, value: 8n, data: '0x00' });
  });
  await using(folder, (devnet) => send(devnet, 3, { to }));
  const slots = await using(folder, (devnet) =>
    Promise.all(['0x0', '0x1'].map((slot) => read(devnet, 'eth_getStorageAt', to, slot, 'latest'))),
  );
  expect(slots.map(Number)).toEqual([0, 8]);
});

it('stops its clock while it is down, and never goes back before a time that it has shown', async () => {
  const folder = newFolder();
  const first = await startDevnet(folder);
  const start = await chainTime(first);
  // Anvil keeps the real time, so only the devnet's own side lives through these hours.
  const realNow = Date.now;
  const passHours = (hours: number) =>
    vi.spyOn(Date, 'now').mockImplementation(() => realNow() + hours * 3_600_000);
  passHours(1);
  await chainTime(first);
  const crashed = copyOf(folder);
  passHours(2);
  await first.stop();

  passHours(50);
  const hoursAt = async (kept: string) => Math.round(((await using(kept, chainTime)) - start) / 3600);
  expect([await hoursAt(crashed), await hoursAt(folder)]).toEqual([1, 2]);
});

it('drops the part of a record that a crash leaves, and goes on after it', async () => {
  const { folder, address, before } = await usedFolder();
  appendFileSync(journalIn(folder), Buffer.from(`\0\0\x09\0{"kind":"block"${' '.repeat(999)}`));
  for (let restart = 0; restart < 2; restart++) {
    await using(folder, async (devnet) => {
      expect(await everything(devnet, address)).toEqual(before);
      await devnet.fund(address, 0n);
    });
  }
});

describe('after a crash', () => {
  const withoutLastRecord = (bytes: Buffer) => bytes.subarray(0, -16 - bytes.readUInt32BE(bytes.length - 4));
  const replaced = (bytes: Buffer, from: string, to: string) =>
    Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');
  function withoutGrant(bytes: Buffer) {
    const start = bytes.indexOf('{"kind":"grant"') - 4;
    return Buffer.concat([bytes.subarray(0, start), bytes.subarray(start + 16 + bytes.readUInt32BE(start))]);
  }
  async function crashedFolder() {
    const folder = newFolder();
    return using(folder, async (devnet) => {
      await read(devnet, 'eth_sendRawTransaction', await (await fundedSender(devnet)).sign(0));
      return copyOf(folder);
    });
  }

  it.each([
    ['a changed record', (bytes: Buffer) => replaced(bytes, '"wei":"0xd', '"wei":"0xe'), /checksum/],
    ['its last record lost', withoutLastRecord, /lost its end/],
    ['part of its last record lost', (bytes: Buffer) => bytes.subarray(0, -9), /lost its end/],
    ['another file in its place', () => Buffer.from('notes'), /no header/],
  ])('refuses a journal with %s, and leaves it as it is', async (_, damage, cause) => {
    const folder = await crashedFolder();
    const damaged = damage(readFileSync(journalIn(folder)));
    writeFileSync(journalIn(folder), damaged);
    await expect(startDevnet(folder)).rejects.toThrow(cause);
    await expect(startDevnet(folder)).rejects.toThrow('move it away');
    expect(readFileSync(journalIn(folder)).equals(damaged)).toBe(true);
  });

  it('opens from the journal alone, unless that leads to other blocks', async () => {
    const folder = await crashedFolder();
    rmSync(join(folder, 'devnet.mark'));
    expect(await using(copyOf(folder), (devnet) => read(devnet, 'eth_blockNumber'))).toBe('0x1');
    writeFileSync(journalIn(folder), withoutGrant(readFileSync(journalIn(folder))));
    await expect(startDevnet(folder)).rejects.toThrow('no longer gives the same blocks');
  });
});

it('refuses a later format', async () => {
  const folder = newFolder();
  const file = new FrameFile(journalIn(folder), 'w+');
  file.append(Buffer.from('{"version":3}'));
  file.close();
  await expect(startDevnet(folder)).rejects.toThrow('has format 3');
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
