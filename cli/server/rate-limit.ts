export interface Rate {
  perSecond: number;
  burst: number;
}

/** A token bucket. */
export class Allowance {
  readonly #rate: Rate;
  #tokens: number;
  #filledAt = performance.now();

  constructor(rate: Rate) {
    this.#rate = rate;
    this.#tokens = rate.burst;
  }

  /** Spends `cost` if that much is there. */
  take(cost: number): boolean {
    const now = performance.now();
    const earned = ((now - this.#filledAt) / 1000) * this.#rate.perSecond;
    this.#tokens = Math.min(this.#rate.burst, this.#tokens + earned);
    this.#filledAt = now;
    if (this.#tokens < cost) return false;
    this.#tokens -= cost;
    return true;
  }
}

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
