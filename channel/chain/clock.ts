import type { Rpc } from './rpc.ts';

/**
 * The time that a transaction sent now would see, for setting and judging a deadline. The latest block's time stands
 * still on an idle chain. This is a node's guess, so it never tells that a window has closed.
 */
export async function chainTime(rpc: Rpc): Promise<number> {
  const blocks = await Promise.all([
    rpc({ method: 'eth_getBlockByNumber', params: ['pending', false] }).catch(() => null),
    rpc({ method: 'eth_getBlockByNumber', params: ['latest', false] }),
  ]);
  return Math.max(...blocks.map((block) => Number(block?.timestamp ?? 0)));
}
