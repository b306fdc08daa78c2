import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { Manifest } from '../../channel/model/manifest.ts';

export const ADDRESS = `0x${'12'.repeat(20)}`;
/** With no pages and no contracts, a server starts at once. */
export const EMPTY_SITE = { manifest: {} as Manifest, contracts: [] };

export const call = (method: string, ...params: unknown[]) => ({ jsonrpc: '2.0', id: 1, method, params });

/** Sends requests as given: `fetch` would tidy their paths and headers. One may name another port. */
export function httpClient(port: number) {
  async function ask(path: string, options: RequestOptions & { body?: string } = {}) {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const method = options.body === undefined ? 'GET' : 'POST';
      request({ host: '127.0.0.1', port, path, method, ...options }, resolve)
        .on('error', reject)
        .end(options.body);
    });
    const body = await buffer(response);
    return {
      status: response.statusCode,
      headers: response.headers,
      body,
      json: () => JSON.parse(`${body}`),
    };
  }
  const post = (path: string, value: unknown, headers = {}) =>
    ask(path, { body: JSON.stringify(value), headers });
  return { ask, post };
}
