import * as v from 'valibot';
import * as field from '../fields.ts';
import { SERVER_CONFIG_VERSION } from '../network/server-config.ts';
import { ClientError } from './errors.ts';
import type { Server } from './types.ts';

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

/** The Countersign server at `url`, if one answers there. */
export async function findServer(url: string): Promise<Server | undefined> {
  try {
    const response = await fetch(new URL('config.json', url), { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return v.parse(serverSchema, { url: new URL('.', url).href, config: await response.json() });
  } catch {
    return undefined;
  }
}

/** The server that a link names, which may be this client's own. */
export async function serverOfLink(url: string | undefined, own: Server | undefined): Promise<Server> {
  if (own && (url === undefined || url === own.url)) return own;
  if (url === undefined)
    throw new ClientError('cut', 'This link names no server. Paste all of it, from "http" on.');
  const server = await findServer(url);
  if (server) return server;
  const remedy = 'Check that it is running, is the same release, and can be reached from here.';
  throw new ClientError('unreachable', `No Countersign server answers at ${url}. ${remedy}`);
}
