import { Agent, request } from 'node:http';
import { json } from 'node:stream/consumers';

/** What a JSON-RPC server answers to one call. */
export type RpcOutcome = { result: unknown } | { error: { code: number; message: string; data?: unknown } };

const agent = new Agent({ keepAlive: true });

/** Makes one call to a local node. `node:http` is ready at once, while `fetch` takes 40 ms to load. */
export function askRpc(url: string, method: string, params: unknown[]): Promise<RpcOutcome> {
  return new Promise((resolve, reject) => {
    request(url, { method: 'POST', agent, headers: { 'content-type': 'application/json' } }, (response) =>
      json(response).then((outcome) => resolve(outcome as RpcOutcome), reject),
    )
      .on('error', reject)
      .end(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }));
  });
}

/** As `askRpc`, but throws the node's refusal. */
export async function callRpc<Result>(url: string, method: string, ...params: unknown[]): Promise<Result> {
  const outcome = await askRpc(url, method, params);
  if ('error' in outcome) throw new Error(`${method} failed: ${outcome.error.message}`);
  return outcome.result as Result;
}

export function resultOf<Result>(outcome: RpcOutcome): Result {
  if ('error' in outcome) throw Object.assign(new Error(outcome.error.message), outcome.error);
  return outcome.result as Result;
}

export function quantity(value: number | bigint): string {
  return `0x${value.toString(16)}`;
}
