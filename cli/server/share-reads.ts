import type { RpcOutcome } from '../devnet/call-rpc.ts';
import type { ChainNode } from '../devnet/chain-node.ts';

/** Of the calls and answers that are kept, as JSON. */
const MAX_CHARACTERS = 16 * 1024 * 1024;
/** What the clock or the pool can change within a block. It is shared for one second of the clock. */
const PASSING = /"pending"|"eth_(?:estimateGas|gasPrice|maxPriorityFeePerGas|syncing)"/;

/**
 * Asks the chain once for all identical reads of one revision. A kept answer is given only if the revision was
 * confirmed after the chain's last answer to anyone, so nobody sees a new block and then an older one.
 */
export function shareReads(chain: ChainNode): ChainNode['ask'] {
  const answers = new Map<string, Promise<RpcOutcome>>();
  let characters = 0;
  let revision: string | undefined;
  let check = { done: Promise.resolve(), until: 0, isLatestWord: false };

  function forget(): void {
    answers.clear();
    characters = 0;
  }

  function confirmRevision(): void {
    const done = chain.revision().then((now) => {
      if (now !== revision) forget();
      revision = now;
    });
    const started = { done, until: performance.now() + chain.revisionLastsMs, isLatestWord: true };
    done.catch(() => {
      started.until = 0;
    });
    check = started;
  }

  async function fetchAnswer(key: string, method: string, params: unknown[]): Promise<RpcOutcome> {
    const answer = chain.ask(method, params);
    answers.set(key, answer);
    const outcome = await answer.catch(() => undefined);
    check.isLatestWord = false;
    if (isLasting(outcome)) characters += key.length + JSON.stringify(outcome).length;
    else if (answers.get(key) === answer) answers.delete(key);
    if (characters > MAX_CHARACTERS) forget();
    return answer;
  }

  async function read(method: string, params: unknown[]): Promise<RpcOutcome> {
    const call = JSON.stringify([method, params]);
    const key = PASSING.test(call) ? `${Math.floor(Date.now() / 1000)}${call}` : call;
    if (performance.now() >= check.until || (answers.has(key) && !check.isLatestWord)) confirmRevision();
    await check.done;
    return answers.get(key) ?? fetchAnswer(key, method, params);
  }

  return (method, params) =>
    method === 'eth_sendRawTransaction'
      ? chain.ask(method, params).finally(() => {
          forget();
          check.until = 0;
        })
      : read(method, params);
}

/** A node that lags behind its own blocks refuses, or finds nothing, and does better a moment later. */
function isLasting(outcome: RpcOutcome | undefined): boolean {
  if (!outcome || 'error' in outcome) return false;
  const { result } = outcome;
  return result !== null && !(Array.isArray(result) && result.length === 0);
}
