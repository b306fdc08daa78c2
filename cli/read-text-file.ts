import { createReadStream } from 'node:fs';
import { errorCode, InputError, UsageError } from './errors.ts';

/** Over a million Reversi games. */
const MAX_BYTES = 256 * 2 ** 20;

const UNREADABLE: Record<string, string> = {
  ENOENT: 'does not exist. Check its name',
  ENOTDIR: 'does not exist. Check its name',
  EISDIR: 'is a folder. Name a file in it',
  EACCES: 'may not be read. Check its permissions',
};

/** A file's text, or standard input's for `-`. Reads UTF-8, and UTF-16 as Windows writes it. */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await readBytes(path);
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes('\0')) {
    throw new InputError(
      `${path} is not text: it is damaged, compressed or in a binary format. Give it as plain text.`,
    );
  }
  return text;
}

async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new InputError(`${path} is over ${MAX_BYTES / 2 ** 20} MiB. Split it.`);
      chunks.push(chunk);
    }
  } catch (error) {
    const problem = UNREADABLE[errorCode(error) ?? ''];
    throw problem ? new UsageError(`${path} ${problem}.`) : error;
  }
  return Buffer.concat(chunks);
}
