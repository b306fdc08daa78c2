import { setTimeout as sleep } from 'node:timers/promises';
import { describeError, InputError } from '../terminal/errors.ts';
import { type RpcOutcome, resultOf } from './call-rpc.ts';

/** The chain behind the server: its own devnet, or the one that `--rpc` names. */
export interface ChainNode {
  chainId: number;
  /** Rejects with `ChainBusy` if the node turns the call away for now. */
  ask(method: string, params: unknown[]): Promise<RpcOutcome>;
  /** A name for the chain's present state, which differs after every change. */
  revision(): Promise<string>;
  /** How long a revision may stand in for the next, where each costs a request. */
  revisionLastsMs: number;
}

export class ChainBusy extends Error {
  override name = 'ChainBusy';
  readonly seconds: number;

  /** `retryAfter` is that header: seconds, or a date. */
  constructor(retryAfter: string | null) {
    super("the chain's node has had too many requests");
    const asked = Number(retryAfter) || (Date.parse(`${retryAfter}`) - Date.now()) / 1000 || 1;
    this.seconds = Math.min(Math.max(Math.ceil(asked), 1), MAX_WAIT_SECONDS);
  }
}

const TIMEOUT_MS = 30_000;
/** A seat in a dispute must not be told to stay away for longer, whatever the node asks. */
const MAX_WAIT_SECONDS = 60;

/** For a start, which has nobody to pass a 429 on to. */
export function waitingOut(ask: ChainNode['ask'], log: (line: string) => void): ChainNode['ask'] {
  return async (method, params) => {
    for (;;) {
      try {
        return await ask(method, params);
      } catch (error) {
        if (!(error instanceof ChainBusy)) throw error;
        log(`${error.message}; waiting ${error.seconds} s`);
        await sleep(1000 * error.seconds);
      }
    }
  };
}

/** The URL often holds an access key, so no message repeats more of it than the host. */
export async function connectChainNode(url: string, log: (line: string) => void): Promise<ChainNode> {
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
    if (response.status === 429 || answer?.error?.code === 429)
      throw new ChainBusy(response.headers.get('retry-after'));
    if (answer?.error) return { error: answer.error };
    if (answer?.result !== undefined) return { result: answer.result };
    throw new Error(`it answered HTTP ${response.status} without JSON-RPC`);
  }

  async function revision(): Promise<string> {
    // By its hash, since a reorganisation can leave the number as it was.
    return resultOf<{ hash: string }>(await ask('eth_getBlockByNumber', ['latest', false])).hash;
  }

  try {
    const chainId = Number(resultOf(await waitingOut(ask, log)('eth_chainId', [])));
    return { chainId, ask, revision, revisionLastsMs: 1000 };
  } catch (cause) {
    const reason = describeError((cause as Error).cause ?? cause);
    throw new InputError(`No chain answers at ${target.host} (${reason}). Check the URL given to --rpc.`, {
      cause,
    });
  }
}
