// A JSON-RPC proxy in front of real anvil, with each habit of a real provider as a switch.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import {
  decodeFunctionData,
  parseAbi,
  parseEther,
  parseTransaction,
  recoverTransactionAddress,
  size,
  toHex,
} from 'viem';
import { createQueue } from '../../channel/model/queue.ts';
import type { Anvil } from '../../cli/devnet/anvil.ts';
import { askRpc } from '../../cli/devnet/call-rpc.ts';

type Call = { method: string; params };
type Ask = (call: Call) => Promise<{ result?; error? }>;

const ORACLE = '0x420000000000000000000000000000000000000f';
const ORACLE_ABI = parseAbi(['function getL1Fee(bytes)', 'function getOperatorFee(uint256)']);
const L1_WEI_PER_BYTE = 10n ** 11n;
const ROLLUP = { first: 300_000_000, blocksPerL1Block: 48 };
/** Requests for which a new block stays unsealed, unless the next one is mined first. */
const REQUESTS_PER_BLOCK = 8;
/** Where each method takes its block. */
const BLOCK_PARAMETER = {
  eth_call: 1,
  eth_estimateGas: 1,
  eth_getBalance: 1,
  eth_getBlockByNumber: 0,
  eth_getCode: 1,
  eth_getTransactionCount: 1,
};

const refusal = (code: number, message: string, data?) => ({ error: { code, message, data } });
const isSend = ({ method }: Call) => method === 'eth_sendRawTransaction';

/** What the habits share. */
interface Node {
  readonly anvil: Anvil;
  /** The block that passes for the latest, while anvil is ahead of it. */
  head?: number;
  /** What happens when the newest block is sealed. */
  seal?: () => Promise<unknown>;
}

/** Each wraps the node's own answers. Those listed first are nearest to the client. */
const HABITS = {
  /** HTTP 429 with the error code 429: https://www.alchemy.com/docs/reference/throughput */
  rateLimits(next: Ask): Ask {
    let requests = 0;
    return async (call) => (requests++ % 100 === 0 ? refusal(429, 'Capacity exceeded.') : next(call));
  },

  /** Alchemy's cap, and its message: https://github.com/risc0/risc0-ethereum/pull/656 */
  logCap(next: Ask): Ask {
    return async (call) => {
      if (call.method !== 'eth_getLogs') return next(call);
      const { fromBlock, toBlock } = call.params[0];
      const last =
        toBlock === 'latest' ? (await next({ method: 'eth_blockNumber', params: [] })).result : toBlock;
      if (last - fromBlock < 500) return next(call);
      return refusal(-32600, 'You can make eth_getLogs requests with up to a 500 block range.');
    };
  },

  /** Nethermind's form: https://github.com/cowprotocol/watch-tower/issues/11 */
  otherReverts(next: Ask): Ask {
    return async (call) => {
      const answer = await next(call);
      if (answer.error?.code !== 3) return answer;
      return refusal(-32015, 'VM execution error.', `Reverted ${answer.error.data ?? '0x'}`);
    };
  },

  /** No receipt until the node has indexed the block: https://github.com/ethereum/go-ethereum/issues/28789 */
  lateReceipts(next: Ask): Ask {
    const asked = new Map<string, number>();
    return async (call) => {
      const answer = await next(call);
      if (call.method !== 'eth_getTransactionReceipt' || !answer.result) return answer;
      const [hash] = call.params;
      asked.set(hash, (asked.get(hash) ?? 0) + 1);
      return asked.get(hash) > 5 ? answer : { result: null };
    };
  },

  /**
   * Contracts see Ethereum's block numbers (https://docs.arbitrum.io/time), which blocks give as `l1BlockNumber`
   * (`ArbBlockProps` in @arbitrum/sdk). Anvil's blocks stand for Ethereum's, with empty ones between them.
   */
  otherBlockNumbers(next: Ask): Ask {
    const { first, blocksPerL1Block } = ROLLUP;
    const outer = (block) => toHex(first + Number(block) * blocksPerL1Block);
    const inner = (block, round = Math.floor) =>
      block?.startsWith('0x') ? toHex(Math.max(0, round((block - first) / blocksPerL1Block))) : block;
    const renumbered = (found) => found && { ...found, blockNumber: outer(found.blockNumber) };
    return async ({ method, params }) => {
      if (method === 'eth_getLogs') {
        const [fromBlock, toBlock] = [inner(params[0].fromBlock, Math.ceil), inner(params[0].toBlock)];
        if (Number(fromBlock) > Number(toBlock)) return { result: [] };
        const answer = await next({ method, params: [{ ...params[0], fromBlock, toBlock }] });
        return answer.result ? { result: answer.result.map(renumbered) } : answer;
      }
      const at = BLOCK_PARAMETER[method];
      const answer = await next({ method, params: params[at] ? params.with(at, inner(params[at])) : params });
      const { result } = answer;
      if (!result) return answer;
      if (method === 'eth_blockNumber') return { result: outer(result) };
      if (method === 'eth_getTransactionReceipt') return { result: renumbered(result) };
      if (method !== 'eth_getBlockByNumber') return answer;
      const number = params[0].startsWith('0x') ? params[0] : outer(result.number);
      const transactions = number === outer(result.number) ? result.transactions : [];
      return { result: { ...result, number, transactions, l1BlockNumber: result.number } };
    };
  },

  /**
   * An OP-stack chain takes a fee for a transaction's bytes on top of its gas, which a contract quotes:
   * https://foundry-rs.github.io/foundry/cast/cmd/estimate/fn.op_stack_fees.html
   */
  l1Fee(next: Ask, { anvil }: Node): Ask {
    return async (call) => {
      const [first] = call.params;
      if (call.method === 'eth_call' && first.to.toLowerCase() === ORACLE) {
        const { functionName, args } = decodeFunctionData({ abi: ORACLE_ABI, data: first.data });
        const fee = functionName === 'getL1Fee' ? BigInt(size(args[0]) + 68) * L1_WEI_PER_BYTE : 0n;
        return { result: toHex(fee, { size: 32 }) };
      }
      if (!isSend(call)) return next(call);
      const { gas, maxFeePerGas, value = 0n } = parseTransaction(first);
      const from = await recoverTransactionAddress({ serializedTransaction: first });
      const balance = BigInt(await anvil.call('eth_getBalance', from, 'latest'));
      const fee = BigInt(size(first)) * L1_WEI_PER_BYTE;
      if (balance < gas * maxFeePerGas + value + fee)
        return refusal(-32000, 'insufficient funds for gas * price + value');
      const answer = await next(call);
      const left = BigInt(await anvil.call('eth_getBalance', from, 'latest'));
      if (answer.result) await anvil.call('anvil_setBalance', from, toHex(left - fee));
      return answer;
    };
  },

  /** geth stamps its pending block with the wall clock, however old its head is: `getPending` in miner/miner.go. */
  wallClockPending(next: Ask): Ask {
    return async (call) => {
      const answer = await next(call);
      if (call.method !== 'eth_getBlockByNumber' || call.params[0] !== 'pending') return answer;
      return { result: { ...answer.result, timestamp: toHex(Number(answer.result.timestamp) + 1800) } };
    };
  },

  /** Base gives a receipt from a flashblock, ahead of the latest block: https://github.com/ithacaxyz/relay/pull/1007 */
  earlyReceipts(next: Ask, node: Node): Ask {
    return async (call) => {
      if (isSend(call)) node.head ??= Number(await node.anvil.call('eth_blockNumber'));
      return next(call);
    };
  },

  /**
   * A transaction is seen in one block, and ends up in another:
   * https://github.com/openethereum/parity-ethereum/issues/7689
   */
  reorganisations(next: Ask, node: Node): Ask {
    return async (call) => {
      if (!isSend(call)) return next(call);
      const snapshot = await node.anvil.call('evm_snapshot');
      const answer = await next(call);
      node.seal = async () => {
        await node.anvil.call('evm_revert', snapshot);
        await node.anvil.call('evm_mine');
        await next(call);
      };
      return answer;
    };
  },
};

export type Habit = keyof typeof HABITS;
export const ALL_HABITS = Object.keys(HABITS) as Habit[];

/** Anvil answers before it has mined the transaction, and the habits must not meet it in between. */
async function sendAndMine(anvil: Anvil, params): ReturnType<Ask> {
  const answer = await askRpc(anvil.url, 'eth_sendRawTransaction', params);
  if ('error' in answer) return answer;
  const isPooled = async () => Number((await anvil.call<{ pending: string }>('txpool_status')).pending) > 0;
  while (await isPooled()) await setImmediate();
  return answer;
}

/** Anvil's answers as of the node's head. */
function answersOf(node: Node): Ask {
  return async ({ method, params }) => {
    const { anvil, head } = node;
    if (isSend({ method, params })) return sendAndMine(anvil, params);
    if (head === undefined) return askRpc(anvil.url, method, params);
    if (method === 'eth_blockNumber') return { result: toHex(head) };
    const at = BLOCK_PARAMETER[method];
    if (method === 'eth_getBlockByNumber' && Number(params[0]) > head) return { result: null };
    const isLatest = at !== undefined && (params[at] ?? 'latest') === 'latest';
    const answer = await askRpc(
      anvil.url,
      method,
      isLatest ? Object.assign([...params], { [at]: toHex(head) }) : params,
    );
    if (method !== 'eth_getLogs' || !answer.result) return answer;
    return { result: answer.result.filter(({ blockNumber }) => Number(blockNumber) <= head) };
  };
}

/** Anvil must mine each transaction at once. Requests are answered one at a time, so no habit is seen half done. */
export async function startProvider(anvil: Anvil, habits: Habit[] = []) {
  const node: Node = { anvil };
  const inTurn = createQueue();
  let [ask, unsealedFor, isStalled] = [answersOf(node), 0, false];

  async function seal() {
    await node.seal?.();
    node.seal = undefined;
    if (!isStalled) node.head = undefined;
  }

  async function answer(call: Call) {
    provider.requests.push(call);
    if (call.method === 'faucet') {
      const limited = await ask({ method: 'eth_chainId', params: [] });
      if (limited.error) return limited;
      await seal();
      await anvil.call('anvil_addBalance', call.params[0], toHex(parseEther('100')));
      return { balance: `${BigInt(await anvil.call('eth_getBalance', call.params[0], 'latest'))}` };
    }
    if (isSend(call) || ++unsealedFor > REQUESTS_PER_BLOCK) await seal();
    if (isSend(call)) unsealedFor = 0;
    return (await provider.intercept?.(call, ask)) ?? ask(call);
  }

  const server = createServer(async (request, response) => {
    try {
      const { id, method, params = [], address } = JSON.parse(`${Buffer.concat(await request.toArray())}`);
      const call = request.url === '/faucet' ? { method: 'faucet', params: [address] } : { method, params };
      const answered = await inTurn(() => answer(call));
      response.writeHead(answered.error?.code === 429 ? 429 : 200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ ...answered, jsonrpc: '2.0', id }));
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

  const provider = {
    url,
    faucetUrl: `${url}faucet`,
    requests: [] as Call[],
    /** May answer a call itself. If it throws, the connection is cut. */
    intercept: undefined as ((call: Call, ask: Ask) => ReturnType<Ask> | undefined) | undefined,
    /** Turns these habits on, and the others off. */
    behave(chosen: Habit[]) {
      ask = ALL_HABITS.filter((habit) => chosen.includes(habit)).reduceRight(
        (next, habit) => HABITS[habit](next, node),
        answersOf(node),
      );
    },
    /** The node stays at its block, while the chain goes on. */
    async stall() {
      [isStalled, node.head] = [true, Number(await anvil.call('eth_blockNumber'))];
    },
    catchUp() {
      [isStalled, node.head] = [false, undefined];
    },
    /** Seals the newest block, and mines another this much later. */
    mine: (seconds = 0) => inTurn(() => seal().then(() => anvil.advanceTime(seconds))),
    async stop() {
      server.close().closeAllConnections();
      await inTurn(seal);
    },
  };
  provider.behave(habits);
  return provider;
}
