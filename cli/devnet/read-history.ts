import { setImmediate } from 'node:timers/promises';
import type { RpcOutcome } from './call-rpc.ts';
import { feeHistory } from './fee-history.ts';
import type { Ledger } from './ledger.ts';
import type { Log, Mined } from './records.ts';

class BadParameter extends Error {}

/** The devnet never reorganises, so its latest block is final. */
const HEAD_TAGS: unknown[] = ['latest', 'safe', 'finalized', 'pending', undefined, null];
const BLOCKS_BETWEEN_PAUSES = 64;

/** Answers a call about mined blocks from the ledger. It gives nothing for a call that needs anvil. */
export async function readHistory(
  ledger: Ledger,
  method: string,
  params: unknown[],
): Promise<RpcOutcome | undefined> {
  try {
    const result = await read(ledger, method, params);
    return result === undefined ? undefined : { result };
  } catch (error) {
    if (error instanceof BadParameter) return { error: { code: -32602, message: error.message } };
    throw error;
  }
}

function read(ledger: Ledger, method: string, [first, second, third]: unknown[]): unknown {
  switch (method) {
    case 'eth_getBlockByNumber':
      return first === 'pending' ? undefined : shown(ledger.block(numberOf(ledger, first)), second);
    case 'eth_getBlockByHash':
      return shown(withHash(ledger, first), second);
    case 'eth_getTransactionReceipt': {
      const hash = hexOf(first, 32);
      return ledger.find(hash)?.receipts.find(({ transactionHash }) => transactionHash === hash) ?? null;
    }
    case 'eth_getTransactionByHash': {
      const hash = hexOf(first, 32);
      return ledger.find(hash)?.block.transactions.find((transaction) => transaction.hash === hash);
    }
    case 'eth_getLogs':
      return logs(ledger, Object(first));
    case 'eth_feeHistory': {
      const [count, newest, percentiles] = [Number(first), numberOf(ledger, second), third ?? []];
      if (!Number.isInteger(count) || count < 1 || newest > ledger.head || !isPercentiles(percentiles))
        throw new BadParameter('Give a count, a mined block, and up to 100 percentiles from 0 to 100.');
      return feeHistory(ledger, count, newest, percentiles);
    }
    default:
      return undefined;
  }
}

function shown(mined: Mined | undefined, inFull: unknown): unknown {
  if (!mined) return null;
  const { block } = mined;
  return inFull ? block : { ...block, transactions: block.transactions.map(({ hash }) => hash) };
}

async function logs(ledger: Ledger, filter: Record<string, unknown>): Promise<Log[]> {
  const addresses = anyOf(filter.address, 20);
  const topics = [filter.topics ?? []].flat().map((choices) => anyOf(choices, 32));
  const logsIn = (mined: Mined | undefined): Log[] =>
    (mined?.receipts ?? [])
      .flatMap((receipt) => receipt.logs)
      .filter((log) => addresses(log.address) && topics.every((matches, at) => matches(log.topics[at])));
  if (filter.blockHash) {
    const mined = withHash(ledger, filter.blockHash);
    if (!mined) throw new BadParameter('No block has this hash.');
    return logsIn(mined);
  }
  const found: Log[] = [];
  const last = Math.min(numberOf(ledger, filter.toBlock), ledger.head);
  for (let number = numberOf(ledger, filter.fromBlock); number <= last; number++) {
    for (const log of logsIn(ledger.block(number))) found.push(log);
    // The relay shares this thread.
    if (number % BLOCKS_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return found;
}

/** One value, a list of them, or none, which matches all. */
function anyOf(choices: unknown, bytes: number): (value: string | undefined) => boolean {
  const list = [choices].flat();
  if (list.length === 0 || list.some((choice) => choice === null || choice === undefined)) return () => true;
  const wanted = new Set<unknown>(list.map((choice) => hexOf(choice, bytes)));
  return (value) => wanted.has(value);
}

function withHash(ledger: Ledger, value: unknown): Mined | undefined {
  const hash = hexOf(value, 32);
  const mined = ledger.find(hash);
  return mined?.block.hash === hash ? mined : undefined;
}

function numberOf(ledger: Ledger, tag: unknown): number {
  if (HEAD_TAGS.includes(tag)) return ledger.head;
  if (tag === 'earliest') return 0;
  if (typeof tag === 'string' && /^0x[0-9a-f]{1,16}$/i.test(tag)) return Number(tag);
  throw new BadParameter('Name a block by its number in hex, or by a tag such as "latest".');
}

function hexOf(value: unknown, bytes: number): string {
  if (typeof value === 'string' && value.length === 2 + 2 * bytes && /^0x[0-9a-f]*$/i.test(value))
    return value.toLowerCase();
  throw new BadParameter(`Expected 0x and ${2 * bytes} hex digits.`);
}

function isPercentiles(list: unknown): list is number[] {
  return (
    Array.isArray(list) &&
    list.length <= 100 &&
    list.every((each) => typeof each === 'number' && each >= 0 && each <= 100)
  );
}
