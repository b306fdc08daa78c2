import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname, join } from 'node:path';
import { HttpError } from './json-exchange.ts';

/** Files by URL path. A request is looked up here and never reaches the disk, so no path can lead elsewhere. */
export type StaticFiles = Map<string, { body: Buffer; etag?: string }>;

const MEDIA_TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.ico': 'image/x-icon',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
  '.webp': 'image/webp',
  '.woff2': 'font/woff2',
};

const ENCODINGS = [
  { name: 'br', suffix: '.br' },
  { name: 'gzip', suffix: '.gz' },
];

/** Reads a build into memory, leaving out links and hidden files. Blocking reads are quicker for so many files. */
export function readStaticFiles(folder: string): StaticFiles {
  const files: StaticFiles = new Map();
  function readFolder(path: string): void {
    const entries = readdirSync(join(folder, path), { withFileTypes: true });
    for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
      const child = `${path}/${entry.name}`;
      if (entry.isDirectory()) readFolder(child);
      else if (entry.isFile()) files.set(encodeURI(child), { body: readFileSync(join(folder, child)) });
    }
  }
  readFolder('');
  return files;
}

export function sendStaticFile(
  files: StaticFiles,
  urlPath: string,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  const path = urlPath === '/' ? '/index.html' : urlPath;
  const accepted = `${request.headers['accept-encoding']}`.split(',').map((name) => name.trim());
  const encoding = ENCODINGS.find(({ name, suffix }) => accepted.includes(name) && files.has(path + suffix));
  const file = files.get(path + (encoding?.suffix ?? ''));
  if (!file) throw new HttpError(404, 'There is no such page. Open / instead.');

  file.etag ??= `"${createHash('sha256').update(file.body).digest('base64url').slice(0, 22)}"`;
  response.setHeader('etag', file.etag);
  response.setHeader('vary', 'accept-encoding');
  // A name under assets/ holds the hash of its content.
  response.setHeader(
    'cache-control',
    path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
  );
  if (request.headers['if-none-match']?.includes(file.etag)) {
    response.writeHead(304).end();
    return;
  }
  if (encoding) response.setHeader('content-encoding', encoding.name);
  response.writeHead(200, {
    'content-type': MEDIA_TYPES[extname(path)] ?? 'application/octet-stream',
    'content-length': file.body.length,
  });
  response.end(file.body);
}
