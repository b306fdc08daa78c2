import { appendFileSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { keccak256 } from 'viem';
import { describe, expect, it } from 'vitest';
import { type Devnet, startDevnet } from '../../cli/devnet/devnet.ts';
import type { Account } from '../../cli/devnet/records.ts';
import { chainTime, copyOf, fundedSender, journalIn, read, using } from './devnet-folders.ts';

const filesIn = (folder: string) => readdirSync(folder).filter((name) => name.startsWith('devnet.'));

describe('a folder of format 1', () => {
  const released = join(import.meta.dirname, '../released/v1/devnet');
  const lines = readFileSync(journalIn(released), 'utf8').trim().split('\n');
  const [header, ...entries] = lines.map((line) => JSON.parse(line.slice(9)));
  const blocks = entries.filter(({ kind }) => kind === 'block');
  const dump = JSON.parse(readFileSync(join(released, 'devnet.snapshot'), 'utf8')).state;
  const { accounts } = JSON.parse(`${gunzipSync(Buffer.from(dump.slice(2), 'hex'))}`);

  async function expectWhole(devnet: Devnet) {
    expect(devnet.id).toBe(header.id);
    for (const [index, { hash, transaction }] of blocks.entries()) {
      const block = await read(devnet, 'eth_getBlockByNumber', `0x${(index + 1).toString(16)}`, false);
      expect(block.hash).toBe(hash);
      if (!transaction) continue;
      expect((await read(devnet, 'eth_getTransactionReceipt', keccak256(transaction))).blockHash).toBe(hash);
    }
    for (const [address, { balance, nonce, code, storage }] of Object.entries<Account>(accounts)) {
      const at = (method: string, ...slot: string[]) => read(devnet, method, address, ...slot, 'latest');
      expect(await at('eth_getBalance')).toBe(balance);
      expect([Number(await at('eth_getTransactionCount')), await at('eth_getCode')]).toEqual([nonce, code]);
      for (const slot in storage) expect(await at('eth_getStorageAt', slot)).toBe(storage[slot]);
    }
  }

  it.each([
    ['its snapshot', () => {}],
    [
      'a damaged snapshot',
      (file: string) => writeFileSync(file, readFileSync(file, 'utf8').replace('0x1f8b', '0x')),
    ],
    ['no snapshot', (file: string) => rmSync(file)],
  ])('opens whole with %s, and goes on from the time when it stopped', async (_, change) => {
    const folder = copyOf(released);
    change(join(folder, 'devnet.snapshot'));
    appendFileSync(journalIn(folder), '12345678 {"kind":"blo');
    utimesSync(journalIn(folder), header.genesisTime + 3600, header.genesisTime + 3600);
    await using(folder, expectWhole);
    expect(filesIn(folder)).toEqual(['devnet.journal', 'devnet.journal.v1', 'devnet.mark']);
    await using(folder, async (devnet) => {
      await expectWhole(devnet);
      expect(Math.round(((await chainTime(devnet)) - blocks.at(-1).time) / 3600)).toBe(1);
      await read(devnet, 'eth_sendRawTransaction', await (await fundedSender(devnet)).sign(0));
      expect((await read(devnet, 'eth_getBlockByNumber', 'latest', false)).parentHash).toBe(
        blocks.at(-1).hash,
      );
    });
  });

  it.each([
    ['has lost its end', lines.slice(0, -2)],
    ['line 2 of its journal fails', lines.with(1, lines[1].replace('0x8a', '0x9a'))],
  ])('is refused and left alone if it says "%s"', async (cause, kept) => {
    const folder = copyOf(released);
    writeFileSync(journalIn(folder), `${kept.join('\n')}\n`);
    await expect(startDevnet(folder)).rejects.toThrow(cause);
    expect(filesIn(folder)).toEqual(['devnet.journal', 'devnet.snapshot']);
  });
});
