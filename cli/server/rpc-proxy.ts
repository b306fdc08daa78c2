import type { IncomingMessage } from 'node:http';
import { ChainBusy, type ChainNode } from '../devnet/chain-node.ts';
import { describeError } from '../terminal/errors.ts';
import { HttpError, readJson, TooManyRequests } from './json-exchange.ts';
import { limitEachClient } from './rate-limit.ts';
import { type ScreenedCall, screenCalls } from './rpc-allow-list.ts';
import { shareReads } from './share-reads.ts';

const MAX_BODY_BYTES = 512 * 1024;
/** For both seats of 150 tables at one address: to fund each costs about 100 points, and to watch it 5 a second. */
const RATE = { perSecond: 2000, burst: 40_000 };

/** Answers JSON-RPC requests from the chain, by the allow-list. */
export function rpcProxy(
  chain: ChainNode,
  log: (line: string) => void,
): (request: IncomingMessage, client: string) => Promise<unknown> {
  const charge = limitEachClient(RATE, 'Too many calls to the chain.');
  const ask = shareReads(chain);

  async function answer(call: ScreenedCall): Promise<object> {
    if ('error' in call) return { jsonrpc: '2.0', ...call };
    try {
      return { ...(await ask(call.method, call.params)), jsonrpc: '2.0', id: call.id };
    } catch (error) {
      if (error instanceof ChainBusy) throw new TooManyRequests("The chain's node is busy.", error.seconds);
      log(`chain did not answer ${call.method}: ${describeError(error)}`);
      throw new HttpError(502, 'The chain did not answer. Try again.');
    }
  }

  return async (request, client) => {
    charge(client);
    const body = await readJson(request, MAX_BODY_BYTES);
    const calls = screenCalls(body);
    const cost = calls.reduce((sum, call) => sum + ('cost' in call ? call.cost : 1), 0);
    charge(client, cost - 1);
    // In order, so that a batch's transactions keep theirs and one request can't occupy the whole node.
    const answers: object[] = [];
    for (const call of calls) answers.push(await answer(call));
    return Array.isArray(body) ? answers : answers[0];
  };
}
