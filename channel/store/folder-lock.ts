import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';

// A folder belongs to whoever made its highest `lease.N`. That file names its holder, and is emptied on
// release. Nobody has to remove a dead holder's file, so there is no race to do so.

export interface FolderLock {
  /** Higher than that of every earlier holder. */
  readonly token: number;
  /** Whether another has taken the folder by force, or removed it. */
  isLost(): boolean;
  /** Removes the earlier holders' files. Only for a folder never taken by force: they are its fence. */
  sweep(): void;
  release(): void;
}

const OWNER_ONLY = 0o600;

const leaseFile = (folder: string, token: number): string => join(folder, `lease.${token}`);
const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Takes a folder, unless a living process holds it and `force` is not set, or another contender is first. */
export function lockFolder(folder: string, { force = false } = {}): FolderLock | undefined {
  const last = lastToken(folder);
  if (last > 0 && !force && isHeld(folder, last)) return undefined;
  const token = last + 1;
  const file = leaseFile(folder, token);
  // A contender that was slow may make a file that has been swept away since it looked.
  if (!createWhole(file, markOf(process.pid, folder)) || lastToken(folder) !== token) return undefined;
  const isLost = (): boolean => fs.existsSync(leaseFile(folder, token + 1)) || !fs.existsSync(file);
  return {
    token,
    isLost,
    sweep(): void {
      for (const earlier of tokensIn(folder).filter((other) => other < token))
        fs.rmSync(leaseFile(folder, earlier), { force: true });
    },
    release(): void {
      if (!isLost()) fs.truncateSync(file);
    },
  };
}

function tokensIn(folder: string): number[] {
  return fs.readdirSync(folder).flatMap((name) => /^lease\.(\d+)$/.exec(name)?.slice(1).map(Number) ?? []);
}

function lastToken(folder: string): number {
  return Math.max(0, ...tokensIn(folder));
}

/** False if the file exists. It appears with its text, since an empty one would read as released. */
function createWhole(file: string, text: string): boolean {
  const draft = `${file}.${randomUUID()}.new`;
  fs.writeFileSync(draft, text, { mode: OWNER_ONLY });
  try {
    try {
      fs.linkSync(draft, file);
    } catch {
      // Some file systems have no hard links. A file that exists is refused here too.
      fs.copyFileSync(draft, file, fs.constants.COPYFILE_EXCL);
    }
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function isHeld(folder: string, token: number): boolean {
  const file = leaseFile(folder, token);
  try {
    const mark = fs.readFileSync(file, 'utf8');
    const pid = Number.parseInt(mark, 10);
    // After a restart of the machine, the number may be another program's.
    if (!(pid > 0) || fs.statSync(file).mtimeMs < Date.now() - 1000 * uptime()) return false;
    // The first release wrote the number alone.
    return isAlive(pid) && (mark === `${pid}` || mark === markOf(pid, folder));
  } catch (error) {
    // Only a later holder removes the file.
    if (codeOf(error) === 'ENOENT') return true;
    throw error;
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A restarted container hands out the same numbers again, and a copy of a held folder is nobody's. */
function markOf(pid: number, folder: string): string {
  return `${pid} ${startOf(pid)} ${fs.realpathSync.native(folder)}`;
}

/** When a running process started, on systems that say so. */
function startOf(pid: number): string {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
    // proc(5): fields 3 and 22, which follow the name in brackets.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? 'ended' : fields[19];
  } catch {
    return 'unknown';
  }
}
