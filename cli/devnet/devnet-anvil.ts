import { randomInt } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { DEVNET_ID } from '../../channel/relay.ts';
import { type Anvil, startAnvil } from './anvil.ts';
import type { Account, Block, Mined, Receipt } from './records.ts';

/**
 * With no accounts, anvil holds no key and its well-known ones own nothing. The hard fork is fixed, so that a
 * journal gives the same blocks under a newer anvil.
 */
const ARGS = [
  ...['--chain-id', `${DEVNET_ID}`, '--accounts', '0', '--hardfork', 'osaka'],
  ...['--no-mining', '--no-request-size-limit', '--slots-in-an-epoch', '0'],
];
/** What a pool holds beyond this is dropped at a checkpoint, as any node may do. */
const MAX_WAITING = 64;

/**
 * Anvil takes a WebSocket from any website that finds its port. Linux offers millions of loopback addresses,
 * which are too many to search.
 */
export function startDevnetAnvil(args: string[]): Promise<Anvil> {
  const octets = Array.from({ length: 3 }, () => randomInt(1, 255));
  const host = process.platform === 'linux' ? `127.${octets.join('.')}` : undefined;
  return startAnvil({ args: [...ARGS, ...args], host });
}

export async function minedBlock(anvil: Anvil, tag: string): Promise<Mined> {
  const [block, receipts] = await Promise.all([
    anvil.call<Block>('eth_getBlockByNumber', tag, true),
    anvil.call<Receipt[] | null>('eth_getBlockReceipts', tag),
  ]);
  return { kind: 'block', block, receipts: receipts ?? [] };
}

/** All accounts or, in a fork, the accounts and slots that anvil has used. */
export async function dumpAccounts(anvil: Anvil): Promise<Record<string, Account>> {
  const dump = gunzipSync(Buffer.from((await anvil.call<string>('anvil_dumpState')).slice(2), 'hex'));
  // Blocks and traces follow the accounts, and can be more than a string holds.
  const end = dump.indexOf(',"best_block_number"');
  return JSON.parse(end < 0 ? `${dump}` : `${dump.subarray(0, end)}}`).accounts;
}

/** The signed transactions in the pool, which a dump leaves out. */
export async function waitingTransactions(anvil: Anvil): Promise<string[]> {
  type BySenderAndNonce = Record<string, Record<string, { hash: string }>>;
  const { pending, queued } = await anvil.call<Record<string, BySenderAndNonce>>('txpool_content');
  const waiting = [...Object.values(pending), ...Object.values(queued)].flatMap((sent) =>
    Object.values(sent),
  );
  return Promise.all(
    waiting.slice(0, MAX_WAITING).map(({ hash }) => anvil.call<string>('eth_getRawTransactionByHash', hash)),
  );
}
