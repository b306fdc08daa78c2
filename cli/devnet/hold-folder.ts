import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tryLock } from '../files/lock.ts';
import { describeError, errorCode, InputError } from '../terminal/errors.ts';

/** Hands `use` the data folder, locked, or else a temporary one. A failure of the file system names the remedy. */
export async function holdFolder<Result>(
  dataFolder: string | undefined,
  use: (folder: string, release: () => unknown) => Promise<Result>,
): Promise<Result> {
  if (dataFolder === undefined) {
    const folder = await mkdtemp(join(tmpdir(), 'countersign-devnet-'));
    const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
    // Open files outlive their names, so even a killed process leaves nothing behind. Windows may refuse.
    return use(folder, remove).finally(() => remove().catch(() => {}));
  }
  try {
    await mkdir(dataFolder, { recursive: true });
    const folder = await realpath(dataFolder);
    const release = await tryLock(folder);
    if (release) return await use(folder, release);
    throw new InputError(`Another server is using ${folder}. Stop it, or name another folder with --data.`);
  } catch (cause) {
    if (!errorCode(cause)) throw cause;
    const message = `The devnet can't be kept in ${dataFolder} (${describeError(cause)}). Name another folder with --data.`;
    throw new InputError(message, { cause });
  }
}
