import { equalBytes } from '@noble/ciphers/utils.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { base32nopad } from '@scure/base';
import { ClientError } from './client-error.ts';
import { derive } from './derive.ts';

export const SECRET_BYTES = 16;
const CHECKSUM_BYTES = 3;
const CODE_LENGTH = 32;
const MAX_TEXT_LENGTH = 4096;

/** The first byte of a code: the version, then the kind. */
const TAGS = { play: 0x10, watch: 0x11 } as const;

export interface Link {
  readonly kind: keyof typeof TAGS;
  readonly secret: Uint8Array;
  /** The server that holds the room. None where only the code after `#` was given. */
  readonly server?: string;
}

/**
 * A secret is the hash of what its link leads to, with a random salt: the host's key for a play link,
 * the channel id for a watch link. So nobody else who holds the link can pose as the host, or show another game.
 */
export function linkSecret(kind: Link['kind'], subject: Uint8Array, salt: Uint8Array): Uint8Array {
  return derive(`${kind} link`, subject, salt).slice(0, SECRET_BYTES);
}

export function roomIdOf(secret: Uint8Array): string {
  return bytesToHex(derive('room id', secret).subarray(0, 16));
}

const checksumOf = (body: Uint8Array): Uint8Array =>
  derive('link checksum', body).subarray(0, CHECKSUM_BYTES);

export function formatLink({ kind, secret, server = '' }: Link): string {
  const body = concatBytes(Uint8Array.of(TAGS[kind]), secret);
  return `${server}#${base32nopad.encode(concatBytes(body, checksumOf(body))).toLowerCase()}`;
}

function notALink(): ClientError {
  return new ClientError(
    'not-a-link',
    'That is not a link to a game. Paste the whole link, with the part after #.',
  );
}

/** The folder of the last address in the text. */
function serverIn(text: string): string | undefined {
  const word = text.split(/[\s<>"'(`]/).at(-1) ?? '';
  if (word === '') return undefined;
  const start = word.search(/https?:\/\//i);
  if (start < 0 && word.includes('://')) throw notALink();
  try {
    const { origin, pathname } = new URL(start < 0 ? `http://${word}` : word.slice(start));
    return origin + pathname.replace(/[^/]*\.html$/, '').replace(/\/?$/, '/');
  } catch {
    throw notALink();
  }
}

/** Where the `#` with the longest code after it stands, or -1. */
function markIn(text: string): number {
  const [longest] = [...text.matchAll(/#[a-z2-7]+/gi)].sort(
    (first, second) => second[0].length - first[0].length,
  );
  return longest?.index ?? -1;
}

/** Takes a link or its code, in any case, amid other text, or wrapped over two lines. */
export function parseLink(pasted: string): Link {
  if (pasted.length > MAX_TEXT_LENGTH) throw notALink();
  const text = pasted.trim().replace('%23', '#');
  const mark = markIn(text);
  const tail = text.slice(mark + 1).replace(/\s*\n[\s>]*/g, '');
  const code = (/^[a-z2-7]*/i.exec(tail)?.[0] ?? '').slice(0, CODE_LENGTH).toUpperCase();
  if (mark < 0 && (code.length < CODE_LENGTH / 2 || code.length < tail.length)) {
    if (!/^https?:\/\//i.test(text)) throw notALink();
    throw new ClientError(
      'cut',
      'This link is cut short: the part after # is missing. Ask for the whole link.',
    );
  }
  const server = mark < 0 ? undefined : serverIn(text.slice(0, mark));
  const bytes = code.length === CODE_LENGTH ? base32nopad.decode(code) : undefined;
  const body = bytes?.subarray(0, -CHECKSUM_BYTES);
  if (!bytes || !body || !equalBytes(checksumOf(body), bytes.subarray(-CHECKSUM_BYTES))) {
    throw new ClientError(
      'cut',
      'This link is cut short or mistyped. Ask for the whole link, and copy it again.',
    );
  }
  if (body[0] !== TAGS.play && body[0] !== TAGS.watch) {
    throw new ClientError(
      'version',
      'This link is from another version of Countersign. Update, and open it again.',
    );
  }
  return { kind: body[0] === TAGS.play ? 'play' : 'watch', secret: body.slice(1), server };
}
