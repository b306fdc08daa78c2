import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { quantity, type RpcOutcome } from './call-rpc.ts';
import { EMPTY_SLOT, type Ledger } from './ledger.ts';
import { readHistory } from './read-history.ts';

/** The node that anvil takes for the chain it has forked. */
export interface ForkSource {
  url: string;
  stop(): void;
}

const STATE_IS_GONE: RpcOutcome = {
  error: { code: -32000, message: 'The state of that block is no longer kept. Ask for the latest.' },
};

/** Serves the ledger's last checkpoint on a loopback port, under a path that only anvil is told. */
export async function startForkSource(ledger: Ledger): Promise<ForkSource> {
  const path = `/${randomUUID()}`;
  // Closing an idle connection could cross anvil's next request, in the middle of a block.
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    try {
      if (request.url !== path) throw new Error('This is not anvil.');
      const { id, method, params = [] } = (await json(request)) as Call;
      const outcome = (await readHistory(ledger, method, params)) ?? readState(ledger, method, params);
      response.end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    stop: () => server.close().closeAllConnections(),
  };
}

interface Call {
  id: unknown;
  method: string;
  params?: string[];
}

function readState(ledger: Ledger, method: string, params: string[]): RpcOutcome {
  if (method === 'eth_getTransactionByHash') return { result: null };
  if (Number(params.at(-1)) < ledger.base.block) return STATE_IS_GONE;
  const { balance, nonce, code, storage } = ledger.account(`${params[0]}`);
  switch (method) {
    case 'eth_getAccountInfo':
      return { result: { balance, nonce: quantity(nonce), code } };
    case 'eth_getBalance':
      return { result: balance };
    case 'eth_getTransactionCount':
      return { result: quantity(nonce) };
    case 'eth_getCode':
      return { result: code };
    case 'eth_getStorageAt':
      return { result: storage[`0x${params[1].slice(2).padStart(64, '0')}`] ?? EMPTY_SLOT };
    default:
      return { error: { code: -32601, message: 'Method not found' } };
  }
}
