import { DEVNET_ID } from '../model/limits.ts';
import type { Rpc } from './rpc.ts';

/** On a public chain a block may still be on its way whose time lies this far behind the node's own clock. */
const PROPAGATION_SECONDS = 60;

/**
 * A time that no block still to come can lie before, or zero if the node won't say. The latest block's time is
 * one too, but it stands still on an idle chain. Erring late would show a state as firm while it can be refuted.
 */
export async function pendingTime(rpc: Rpc, chainId: number): Promise<number> {
  const pending = rpc({ method: 'eth_getBlockByNumber', params: ['pending', false] });
  if (chainId === DEVNET_ID) return Number((await pending)?.timestamp ?? 0);
  const block = await pending.catch(() => null);
  return block ? Number(block.timestamp) - PROPAGATION_SECONDS : 0;
}

export async function chainTime(rpc: Rpc, chainId: number): Promise<number> {
  const [pending, latest] = await Promise.all([
    pendingTime(rpc, chainId),
    rpc({ method: 'eth_getBlockByNumber', params: ['latest', false] }),
  ]);
  return Math.max(pending, Number(latest?.timestamp ?? 0));
}
