import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { afterAll } from 'vitest';
import { type Devnet, startDevnet } from '../../cli/devnet/devnet.ts';

const root = mkdtempSync(join(tmpdir(), 'countersign-devnet-'));
afterAll(() => rmSync(root, { recursive: true }));
export const newFolder = () => mkdtempSync(join(root, 'data-'));
export const journalIn = (folder: string) => join(folder, 'devnet.journal');

/** Creation code that logs the block's time, its random value, and the hash of the twentieth block before it. */
const LOG_BLOCK_FACTS = '0x601443034042445f5fa3';

export async function read(devnet: Devnet, method: string, ...params: unknown[]) {
  const outcome = await devnet.ask(method, params);
  if ('error' in outcome) throw new Error(outcome.error.message);
  return outcome.result;
}

export async function fundedSender(devnet: Devnet) {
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

/** The folder as a crash at this moment would leave it. */
export function copyOf(folder: string) {
  const copy = newFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export async function using<Result>(folder: string, work: (devnet: Devnet) => Promise<Result>) {
  const devnet = await startDevnet(folder);
  return work(devnet).finally(devnet.stop);
}

export const chainTime = async (devnet: Devnet) =>
  Number((await read(devnet, 'eth_getBlockByNumber', 'pending', false)).timestamp);
