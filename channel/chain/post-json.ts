import { ChainError } from '../model/chain-error.ts';
import { pause } from './pause.ts';

export interface Endpoint {
  /** How a message to the player begins, such as "The faucet". */
  readonly name: string;
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
}

interface Reply {
  readonly status: number;
  readonly retryAfterMs: number;
  readonly body?: { readonly error?: { readonly code?: number; readonly message?: string } };
}

const TIMEOUT_MS = 15_000;
const MAX_FAILURES = 3;
const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 5000;
/** A seat that is kept from the chain for longer must be told, since its windows run meanwhile. */
const LIMIT_PATIENCE_MS = 60_000;
const TOO_MANY_REQUESTS = 429;
const RATE_LIMIT = /rate.?limit|too many requests|request (?:rate|count|limit)|compute units/i;

/** A server in between passes a provider's refusal on with a status of its own, so the body counts too. */
function isRateLimited({ status, body }: Reply): boolean {
  return (
    [status, body?.error?.code].includes(TOO_MANY_REQUESTS) || RATE_LIMIT.test(`${body?.error?.message}`)
  );
}

async function postOnce({ url, headers }: Endpoint, request: object): Promise<Reply> {
  // `fetch` refuses a URL with a password in it, which is how some providers give their keys.
  const target = new URL(url, globalThis.location?.href);
  const login = target.username + target.password && `${target.username}:${target.password}`;
  target.username = target.password = '';
  const response = await fetch(target, {
    method: 'POST',
    headers: {
      ...(login && { authorization: `Basic ${btoa(decodeURIComponent(login))}` }),
      ...headers,
      'content-type': 'application/json',
    },
    body: JSON.stringify(request),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const retryAfterMs = 1000 * Number(response.headers.get('retry-after')) || 0;
  return { status: response.status, retryAfterMs, body: await response.json().catch(() => undefined) };
}

/** Posts a request that is safe to repeat, waits out a rate limit, and returns the JSON of the answer. */
export async function postJson(endpoint: Endpoint, request: object): Promise<object> {
  const deadline = Date.now() + LIMIT_PATIENCE_MS;
  let failures = 0;
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS)) {
    let cause: unknown;
    const reply = await postOnce(endpoint, request).catch((error: unknown) => {
      cause = error;
    });
    if (reply && isRateLimited(reply)) {
      if (Date.now() >= deadline)
        throw new ChainError(
          'unreachable',
          `${endpoint.name} is busy, and asks for fewer requests. Wait a little.`,
        );
      waitMs = Math.max(waitMs, Math.min(reply.retryAfterMs, LIMIT_PATIENCE_MS));
    } else if (reply?.body && (reply.status < 500 || reply.body.error?.code)) {
      return reply.body;
    } else if (++failures === MAX_FAILURES) {
      const message = `${endpoint.name} can't be reached. Check the connection and the server.`;
      throw new ChainError('unreachable', message, { cause });
    }
    // Tables that were refused together must not come back together.
    await pause(waitMs * (1 + Math.random() / 2));
  }
}
