import { BaseError, type EIP1193RequestFn, http, isHex, type PublicRpcSchema, RpcRequestError } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { decodeRevert } from './reverts.ts';

/** A JSON-RPC endpoint whose every failure is a `ChainError`. */
export type Rpc = EIP1193RequestFn<PublicRpcSchema>;

export interface RpcOptions {
  readonly rpcUrl: string;
  readonly headers?: Readonly<Record<string, string>>;
}

const EXECUTION_FAILURE = /revert|out ?of ?gas|gas required exceeds|invalid ?(?:fe)?opcode|evm error/i;

export function connectRpc({ rpcUrl, headers }: RpcOptions): Rpc {
  const { request } = http(rpcUrl, { fetchOptions: { headers }, retryCount: 2 })({});
  return ((call: Parameters<typeof request>[0]) =>
    request(call).catch((error: unknown) => Promise.reject(explain(error)))) as Rpc;
}

function explain(cause: unknown): ChainError {
  const answer = cause instanceof BaseError ? cause.walk((error) => error instanceof RpcRequestError) : null;
  if (!(answer instanceof RpcRequestError)) {
    return new ChainError('unreachable', "The chain can't be reached. Check the connection and the server.", {
      cause,
    });
  }
  const { details, data } = answer;
  if (EXECUTION_FAILURE.test(details)) return decodeRevert(isHex(data) ? data : '0x', cause);
  if (/insufficient funds/i.test(details)) {
    return new ChainError('funds', 'The account holds too little ether for this transaction. Send it more.', {
      cause,
    });
  }
  return new ChainError('unreachable', `The chain's node refuses a request: ${details}`, { cause });
}

export async function balanceOf(rpc: Rpc, address: `0x${string}`): Promise<bigint> {
  return BigInt(await rpc({ method: 'eth_getBalance', params: [address, 'latest'] }));
}
