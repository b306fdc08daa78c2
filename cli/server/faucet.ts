import type { IncomingMessage } from 'node:http';
import type { Devnet } from '../devnet/devnet.ts';
import { HttpError, readJson } from './json-exchange.ts';
import { limitEachClient } from './rate-limit.ts';

const GRANT_WEI = 100n * 10n ** 18n;
/** The burst is two grants for each seat of 150 tables, whose players may share an address. */
const RATE = { perSecond: 0.5, burst: 600 };
const MAX_BODY_BYTES = 1024;

/** Gives the devnet's ether to the address that a request names. */
export function faucet(devnet: Devnet): (request: IncomingMessage, client: string) => Promise<unknown> {
  const charge = limitEachClient(RATE, 'The faucet was asked too often.');
  return async (request, client) => {
    const { address } = ((await readJson(request, MAX_BODY_BYTES)) ?? {}) as { address?: unknown };
    if (typeof address !== 'string' || !/^0x[0-9a-fA-F]{40}$/.test(address)) {
      throw new HttpError(400, 'Send {"address": "0x…"} with an address of 40 hex digits.');
    }
    charge(client);
    return { balance: `${await devnet.fund(address, GRANT_WEI)}` };
  };
}
