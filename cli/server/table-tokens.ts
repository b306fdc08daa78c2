import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isRoomId } from '../../channel/relay.ts';

const VERSION = 'countersign table tokens 1';
const MAX_REMEMBERED = 4096;

/**
 * Decides whether a token names one of this server's tables. A token that was good once stays good, also
 * after a restart: a guest must still reach the chain when the host has left the room for good.
 */
export function tableTokens(
  isOpen: (roomId: string) => Promise<boolean>,
  file?: string,
): (token: string) => Promise<boolean> {
  let remembered = file ? readDigests(file) : [];
  return async (token) => {
    if (!isRoomId(token)) return false;
    const digest = createHash('sha256').update(token).digest('hex').slice(0, 32);
    if (remembered.includes(digest)) return true;
    if (!(await isOpen(token))) return false;
    remembered = [...remembered, digest].slice(-MAX_REMEMBERED);
    if (file) writeDigests(file, remembered);
    return true;
  };
}

function writeDigests(file: string, digests: string[]): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.new`, [VERSION, ...digests].join('\n'));
  renameSync(`${file}.new`, file);
}

/** A missing or unreadable list only means that tables must be open to be recognised. */
function readDigests(file: string): string[] {
  try {
    const [version, ...digests] = readFileSync(file, 'utf8').split('\n');
    return version === VERSION ? digests : [];
  } catch {
    return [];
  }
}
