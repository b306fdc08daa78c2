import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { describeError, errorCode, InputError } from '../terminal/errors.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of its path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

const CHUNK_BYTES = 2 ** 20;

const tooLarge = (maxBytes: number): Error => new Error(`it is larger than ${maxBytes / 2 ** 20} MiB`);

function explain(verb: string, path: string, error: unknown): InputError {
  const cause = CAUSES[errorCode(error) ?? ''] ?? describeError(error);
  return new InputError(`Can't ${verb} ${path}: ${cause}. Check the path.`, { cause: error });
}

export async function readUserFile(path: string, maxBytes: number): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size > maxBytes) throw tooLarge(maxBytes);
    return await readFile(path);
  } catch (error) {
    throw explain('read', path, error);
  }
}

/** Reads a file or a pipe a chunk at a time. */
export function* chunksOfUserFile(path: string, maxBytes: number): Generator<Uint8Array> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const { size } = fstatSync(file);
    for (let total = 0, length = 1; length > 0; total += length) {
      if (Math.max(size, total) > maxBytes) throw tooLarge(maxBytes);
      const chunk = new Uint8Array(CHUNK_BYTES);
      length = readSync(file, chunk);
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    throw explain('read', path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export async function writeUserFile(path: string, bytes: Uint8Array): Promise<void> {
  await writeFile(path, bytes).catch((error) => {
    throw explain('write', path, error);
  });
}
