import { Allowance, type Rate } from '../../channel/relay.ts';
import { TooManyRequests } from './json-exchange.ts';

const CLIENTS_REMEMBERED = 50_000;

/**
 * An allowance for each client. Past it, a charge throws `reason` with a wait that earns the whole cost. The
 * client seen longest ago is forgotten first, so memory is bounded.
 */
export function limitEachClient(rate: Rate, reason: string): (client: string, cost?: number) => void {
  const allowances = new Map<string, Allowance>();
  return (client, cost = 1) => {
    const allowance = allowances.get(client) ?? new Allowance(rate);
    allowances.delete(client);
    allowances.set(client, allowance);
    if (allowances.size > CLIENTS_REMEMBERED) allowances.delete(allowances.keys().next().value as string);
    if (!allowance.take(cost)) throw new TooManyRequests(reason, Math.ceil(cost / rate.perSecond));
  };
}
