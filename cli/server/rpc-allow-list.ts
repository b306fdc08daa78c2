import { HttpError } from './json-exchange.ts';

export type RpcId = string | number | null;

/** A call that may go to the chain, or the error that answers it. */
export type ScreenedCall =
  | { id: RpcId; method: string; params: unknown[]; cost: number }
  | { id: RpcId; error: { code: number; message: string } };

const MAX_BATCH = 100;
const MAX_ID_LENGTH = 128;
/** The size past which public nodes refuse a transaction too. */
const MAX_TRANSACTION_BYTES = 128 * 1024;

/** Each method, with its most parameters (which rules out state overrides) and its cost against the rate limit. */
const ALLOWED = new Map<unknown, [maxParams: number, cost: number]>([
  ['eth_blockNumber', [0, 1]],
  ['eth_call', [2, 4]],
  ['eth_chainId', [0, 1]],
  ['eth_estimateGas', [2, 10]],
  ['eth_feeHistory', [3, 2]],
  ['eth_gasPrice', [0, 1]],
  ['eth_getBalance', [2, 1]],
  ['eth_getBlockByHash', [2, 1]],
  ['eth_getBlockByNumber', [2, 1]],
  ['eth_getCode', [2, 1]],
  ['eth_getLogs', [1, 4]],
  ['eth_getStorageAt', [3, 1]],
  ['eth_getTransactionByHash', [1, 1]],
  ['eth_getTransactionCount', [2, 1]],
  ['eth_getTransactionReceipt', [1, 1]],
  ['eth_maxPriorityFeePerGas', [0, 1]],
  ['eth_sendRawTransaction', [1, 10]],
  ['eth_syncing', [0, 1]],
  ['net_listening', [0, 1]],
  ['net_version', [0, 1]],
  ['web3_clientVersion', [0, 1]],
]);

/** Screens a call or a batch. Only the parts picked out here are passed on, never the client's own text. */
export function screenCalls(body: unknown): ScreenedCall[] {
  const calls = Array.isArray(body) ? body : [body];
  if (calls.length === 0 || calls.length > MAX_BATCH) {
    throw new HttpError(400, `A batch holds 1 to ${MAX_BATCH} calls. Split it.`);
  }
  return calls.map(screenCall);
}

function screenCall(call: unknown): ScreenedCall {
  const { id = null, method, params = [] } = (call ?? {}) as Record<string, unknown>;
  if (!isId(id))
    return { id: null, error: { code: -32600, message: 'An id is a number or a short string.' } };
  const refuse = (code: number, message: string): ScreenedCall => ({ id, error: { code, message } });
  if (typeof method !== 'string') return refuse(-32600, 'A call needs a method.');
  const rule = ALLOWED.get(method);
  if (!rule)
    return refuse(-32601, 'This method is not available here. Only reads and signed transactions are.');
  const [maxParams, cost] = rule;
  if (!Array.isArray(params) || params.length > maxParams) {
    return refuse(-32602, `${method} takes a list of at most ${maxParams} parameters.`);
  }
  if (method === 'eth_sendRawTransaction' && !isOrdinaryTransaction(params[0])) {
    return refuse(
      -32602,
      `Send a signed transaction of type 0, 1, 2 or 4, of at most ${MAX_TRANSACTION_BYTES} bytes.`,
    );
  }
  return { id, method, params, cost };
}

function isId(id: unknown): id is RpcId {
  return id === null || typeof id === 'number' || (typeof id === 'string' && id.length <= MAX_ID_LENGTH);
}

/** Anvil also knows other networks' types, among them a deposit that needs no signature and mints ether. */
function isOrdinaryTransaction(raw: unknown): boolean {
  return (
    typeof raw === 'string' &&
    raw.length <= 2 + 2 * MAX_TRANSACTION_BYTES &&
    /^0x(?:0[124]|[c-f][0-9a-f])[0-9a-f]+$/i.test(raw)
  );
}
