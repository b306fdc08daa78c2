import { Allowance, type Rate } from '../../channel/relay.ts';

const CLIENTS_REMEMBERED = 50_000;

/** An allowance for each client. The client seen longest ago is forgotten first, so memory is bounded. */
export function limitEachClient(rate: Rate): (client: string, cost: number) => boolean {
  const allowances = new Map<string, Allowance>();
  return (client, cost) => {
    const allowance = allowances.get(client) ?? new Allowance(rate);
    allowances.delete(client);
    allowances.set(client, allowance);
    if (allowances.size > CLIENTS_REMEMBERED) allowances.delete(allowances.keys().next().value as string);
    return allowance.take(cost);
  };
}
