import { readFile, stat, writeFile } from 'node:fs/promises';
import { describeError, errorCode, InputError } from '../terminal/errors.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of its path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

function explain(verb: string, path: string, error: unknown): InputError {
  const cause = CAUSES[errorCode(error) ?? ''] ?? describeError(error);
  return new InputError(`Can't ${verb} ${path}: ${cause}. Check the path.`, { cause: error });
}

export async function readUserFile(path: string, maxBytes: number): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size > maxBytes) throw new Error(`it is larger than ${maxBytes / 2 ** 20} MiB`);
    return await readFile(path);
  } catch (error) {
    throw explain('read', path, error);
  }
}

export async function writeUserFile(path: string, bytes: Uint8Array): Promise<void> {
  await writeFile(path, bytes).catch((error) => {
    throw explain('write', path, error);
  });
}
