import * as v from 'valibot';
import { ClientError } from '../model/client-error.ts';
import * as field from '../model/fields.ts';
import type { Server } from '../model/server-config.ts';
import { SERVER_CONFIG_VERSION, TABLE_TOKEN_HEADER } from '../model/server-config.ts';
import { type Link, roomIdOf } from '../model/share-link.ts';

const TIMEOUT_MS = 5000;

/** Below the server's own address, so that a link can't point this client at another host. */
const path = v.pipe(v.string(), v.regex(/^\w[\w/-]*$/));

const configSchema = v.object({
  version: v.literal(SERVER_CONFIG_VERSION),
  chain: v.nullable(
    v.object({
      id: field.wholeNumber(0, Number.MAX_SAFE_INTEGER),
      rpc: path,
      faucet: v.nullable(path),
      devnetId: v.nullable(v.string()),
    }),
  ),
  iceServers: v.pipe(
    v.array(
      v.object({ urls: v.string(), username: v.optional(v.string()), credential: v.optional(v.string()) }),
    ),
    v.maxLength(16),
  ),
  loopbackOnly: v.boolean(),
});

export const serverSchema = v.object({
  url: v.pipe(v.string(), v.regex(/^https?:\/\/.*\/$/)),
  config: configSchema,
});

/** A server answers a page from another origin only if it shows that it holds the link of a table there. */
export function tableHeaders(secret?: Uint8Array): Record<string, string> {
  return secret ? { [TABLE_TOKEN_HEADER]: roomIdOf(secret) } : {};
}

/** The Countersign server at `url`, if one answers there. `secret` is that of a link to it. */
export async function findServer(url: string, secret?: Uint8Array): Promise<Server | undefined> {
  try {
    const request = { headers: tableHeaders(secret), signal: AbortSignal.timeout(TIMEOUT_MS) };
    const response = await fetch(new URL('config.json', url), request);
    return v.parse(serverSchema, { url: new URL('.', url).href, config: await response.json() });
  } catch {
    return undefined;
  }
}

/** A known server as it is today, if it answers. It may have been started again, with another devnet. */
export async function serverToday(server: Server, secret?: Uint8Array): Promise<Server> {
  return (await findServer(server.url, secret)) ?? server;
}

/** The server that a link names, which may be this client's own. */
export async function serverOfLink({ server: url, secret }: Link, own: Server | undefined): Promise<Server> {
  if (own && (url === undefined || url === own.url)) return serverToday(own);
  if (url === undefined)
    throw new ClientError('cut', 'This link names no server. Paste all of it, from "http" on.');
  const server = await findServer(url, secret);
  if (server) return server;
  const remedy =
    'Check that it is running and can be reached from here, and that this version is up to date.';
  throw new ClientError('unreachable', `No Countersign server answers at ${url}. ${remedy}`);
}
