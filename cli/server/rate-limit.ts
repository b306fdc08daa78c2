import { Allowance, type Rate } from '../../channel/relay.ts';
import { TooManyRequests } from './json-exchange.ts';

const CLIENTS_REMEMBERED = 50_000;

/** An allowance for each client. The client seen longest ago is forgotten first, so memory is bounded. */
export function allowEachClient(rate: Rate): (client: string, cost: number) => boolean {
  const allowances = new Map<string, Allowance>();
  return (client, cost) => {
    const allowance = allowances.get(client) ?? new Allowance(rate);
    allowances.delete(client);
    allowances.set(client, allowance);
    if (allowances.size > CLIENTS_REMEMBERED) allowances.delete(allowances.keys().next().value as string);
    return allowance.take(cost);
  };
}

/** Past a client's allowance, a charge throws `reason` with a wait that earns the whole cost. */
export function limitEachClient(rate: Rate, reason: string): (client: string, cost?: number) => void {
  const take = allowEachClient(rate);
  return (client, cost = 1) => {
    if (!take(client, cost)) throw new TooManyRequests(reason, Math.ceil(cost / rate.perSecond));
  };
}
