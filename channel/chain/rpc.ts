import type { Address, EIP1193RequestFn, Hex, PublicRpcSchema } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { postJson } from './post-json.ts';
import { decodeRevert } from './reverts.ts';

/** A JSON-RPC endpoint whose every failure is a `ChainError`. */
export type Rpc = EIP1193RequestFn<PublicRpcSchema>;

export interface RpcOptions {
  readonly rpcUrl: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** The node heard the request and said no. After any other failure, it may have been carried out. */
export class NodeRefusal extends ChainError {}

interface Answer {
  readonly result?: unknown;
  /** A Countersign server refuses with a plain sentence. */
  readonly error?: string | { readonly message?: string; readonly data?: unknown };
}

const EXECUTION_FAILURE =
  /revert|out ?of ?gas|gas required exceeds|invalid ?(?:fe)?opcode|vm (?:execution )?error/i;
const REVERT_DATA = /0x(?:[0-9a-f]{8})(?:[0-9a-f]{64})*\b/i;

export function connectRpc({ rpcUrl: url, headers }: RpcOptions): Rpc {
  return (async ({ method, params = [] }: { method: string; params?: unknown }) => {
    const request = { jsonrpc: '2.0', id: 1, method, params };
    const { result, error }: Answer = await postJson({ name: 'The chain', url, headers }, request);
    if (error || result === undefined) throw explain(error ?? 'it gives no result');
    return result;
  }) as Rpc;
}

function explain(cause: NonNullable<Answer['error']>): ChainError {
  const { message = '', data = '' } = typeof cause === 'string' ? { message: cause } : cause;
  // Nodes give revert data bare, after a word, inside an object, or in the message.
  const text = `${JSON.stringify(data)} ${message}`;
  if (/insufficient funds/i.test(text)) {
    return new ChainError('funds', 'The account holds too little ether for this transaction. Send it more.', {
      cause,
    });
  }
  if (EXECUTION_FAILURE.test(text)) return decodeRevert((REVERT_DATA.exec(text)?.[0] ?? '0x') as Hex, cause);
  return new NodeRefusal('unreachable', `The chain's node refuses a request: ${message}`, { cause });
}

export async function balanceOf(rpc: Rpc, address: Address): Promise<bigint> {
  return BigInt(await rpc({ method: 'eth_getBalance', params: [address, 'latest'] }));
}
