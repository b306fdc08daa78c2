import type { ChainAccess, Server } from '../../channel/model/server-config.ts';

export function chainOf(server?: Server): ChainAccess | undefined {
  const chain = server?.config.chain;
  if (!server || !chain) return undefined;
  const faucet = chain.faucet ? new URL(chain.faucet, server.url).href : undefined;
  return { id: chain.id, rpc: new URL(chain.rpc, server.url).href, faucet, headers: {} };
}
