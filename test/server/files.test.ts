import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { precompress } from '../../cli/build/precompress.ts';
import { scratchFolder } from '../authoring/scratch.ts';
import { startServer } from '../support/server.ts';
import { EMPTY_SITE, httpClient } from './http-client.ts';

const SCRIPT = 'console.log("played");\n'.repeat(100);
const folder = scratchFolder({
  'web/index.html': '<p>lobby</p>',
  'web/assets/page-1.js': SCRIPT,
  'web/.hidden': 'secret',
  'secret.txt': 'secret',
});
const pagesFolder = join(folder, 'web');
await precompress(pagesFolder);
symlinkSync(join(folder, 'secret.txt'), join(pagesFolder, 'link.txt'));
const server = await startServer({ site: { ...EMPTY_SITE, pagesFolder } });
afterAll(() => server.stop());
const { ask } = httpClient(server.port);

describe('files', () => {
  it('come with a policy that allows no inline or foreign script', async () => {
    const { body, headers } = await ask('/?from=mail');
    expect(`${body}`).toBe('<p>lobby</p>');
    expect(headers).toMatchObject({ 'cache-control': 'no-cache', 'x-content-type-options': 'nosniff' });
    expect(`${headers['content-security-policy']}`.split('; ')).toEqual(
      expect.arrayContaining([
        "default-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval'",
        "frame-ancestors 'none'",
      ]),
    );
  });

  it('are compressed as the browser allows, and cached', async () => {
    const get = (headers: Record<string, string>) => ask('/assets/page-1.js', { headers });
    expect(`${brotliDecompressSync((await get({ 'accept-encoding': 'gzip, br' })).body)}`).toBe(SCRIPT);
    expect(`${gunzipSync((await get({ 'accept-encoding': 'gzip, br;q=0' })).body)}`).toBe(SCRIPT);
    const { body, headers } = await get({});
    expect(`${body}`).toBe(SCRIPT);
    expect(headers['cache-control']).toContain('immutable');
    expect((await get({ 'if-none-match': `${headers.etag}` })).status).toBe(304);
  });

  it.each([
    '/../secret.txt',
    '/%2e%2e/secret.txt',
    '/assets/..%2f..%2fsecret.txt',
    '/..\\secret.txt',
    '/link.txt',
    '/.hidden',
    '/%00',
    '/%',
    '/assets',
    '//',
  ])('do not include %s', async (path) => expect((await ask(path)).status).toBe(404));
});
