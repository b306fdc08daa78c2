import { describeError, InputError } from '../terminal/errors.ts';
import type { RpcOutcome } from './call-rpc.ts';

/** The chain behind the server: its own devnet, or the one that `--rpc` names. */
export interface ChainNode {
  chainId: number;
  ask(method: string, params: unknown[]): Promise<RpcOutcome>;
}

const TIMEOUT_MS = 30_000;

/** The URL often holds an access key, so no message repeats more of it than the host. */
export async function connectChainNode(url: string): Promise<ChainNode> {
  const target = new URL(url);
  const headers: Record<string, string> = { 'content-type': 'application/json' };
  if (target.username || target.password) {
    headers.authorization = `Basic ${btoa(decodeURIComponent(`${target.username}:${target.password}`))}`;
    target.username = target.password = '';
  }

  async function ask(method: string, params: unknown[]): Promise<RpcOutcome> {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    const response = await fetch(target, {
      method: 'POST',
      headers,
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const answer = await response.json().catch(() => undefined);
    if (answer?.error) return { error: answer.error };
    if (answer?.result !== undefined) return { result: answer.result };
    throw new Error(`it answered HTTP ${response.status} without JSON-RPC`);
  }

  try {
    const outcome = await ask('eth_chainId', []);
    if ('error' in outcome) throw new Error(outcome.error.message);
    return { chainId: Number(outcome.result), ask };
  } catch (cause) {
    const reason = describeError((cause as Error).cause ?? cause);
    throw new InputError(`No chain answers at ${target.host} (${reason}). Check the URL given to --rpc.`, {
      cause,
    });
  }
}
