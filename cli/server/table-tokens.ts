import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { isRoomId } from '../../channel/relay.ts';
import { HttpError } from './json-exchange.ts';
import { limitEachClient } from './rate-limit.ts';

const VERSION = 'countersign table tokens 1';
const MAX_REMEMBERED = 1_000_000;
const NEW_TOKEN_RATE = { perSecond: 0.1, burst: 1000 };

/**
 * Decides whether a token names one of this server's tables. A token that was good once stays good, also
 * after a restart: a guest must still reach the chain when the host has left the room for good. So the limits
 * refuse a new token, before anything is staked on it, and never drop an old one.
 */
export function tableTokens(
  isOpen: (roomId: string) => Promise<boolean>,
  file?: string,
): (token: string, client: string) => Promise<boolean> {
  const remembered = new Set(file ? readDigests(file) : []);
  const charge = limitEachClient(NEW_TOKEN_RATE, 'Your address has joined too many tables.');

  function remember(digest: string, client: string): void {
    if (remembered.has(digest)) return;
    if (remembered.size >= MAX_REMEMBERED)
      throw new HttpError(
        503,
        "The server takes no more guests from other servers. Use this server's own page.",
      );
    charge(client);
    if (file && remembered.size === 0) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, VERSION);
    }
    // The line break comes first, so that a line torn by a crash spoils no other.
    if (file) appendFileSync(file, `\n${digest}`, { flush: true });
    remembered.add(digest);
  }

  return async (token, client) => {
    if (!isRoomId(token)) return false;
    const digest = createHash('sha256').update(token).digest('hex').slice(0, 32);
    if (remembered.has(digest)) return true;
    if (!(await isOpen(token))) return false;
    remember(digest, client);
    return true;
  };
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
