import { InputError } from '../terminal/errors.ts';
import { readUserFile } from './user-files.ts';

/** Over a million Reversi games. */
const MAX_BYTES = 256 * 2 ** 20;

const BYTE_ORDER_MARKS: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** Reads UTF-8, and UTF-16 as Windows writes it. */
export async function readTextFile(path: string): Promise<string> {
  const bytes = await readUserFile(path, MAX_BYTES);
  const text = new TextDecoder(BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()]).decode(bytes);
  if (text.includes('\0')) {
    throw new InputError(`${path} is not text: it is damaged, compressed or binary. Give it as plain text.`);
  }
  return text;
}
