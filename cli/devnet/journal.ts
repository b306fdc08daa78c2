import { createHash, randomBytes } from 'node:crypto';
import { type FileHandle, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../terminal/errors.ts';

const VERSION = 1;

export interface JournalHeader {
  version: number;
  id: string;
  genesisTime: number;
}

export type JournalEntry =
  /** One block, mined after offering `transaction` (if any) and moving the clock by `skipped` seconds. */
  | { kind: 'block'; time: number; hash: string; transaction?: string; skipped?: number }
  | { kind: 'fund'; address: string; wei: string }
  /** Anvil goes on from a dump of its state. That changes what BLOCKHASH gives, so a replay must do the same. */
  | { kind: 'reload' };

/** All that ever changed the devnet, in order. */
export interface Journal {
  header: JournalHeader;
  /** The entries that it held when it was opened. */
  entries: JournalEntry[];
  /** Resolves once the entry is on the disk. */
  append(entry: JournalEntry): Promise<void>;
  close(): Promise<void>;
}

/** The journal of a devnet that ends with its process. */
export function forgetfulJournal(): Journal {
  return { header: newHeader(), entries: [], append: async () => {}, close: async () => {} };
}

/** Opens or creates a journal: a line for the header and for each entry, each a checksum and JSON. */
export async function openJournal(path: string): Promise<Journal> {
  const file = await open(path, 'a+');
  try {
    return await readJournal(file, path);
  } catch (error) {
    await file.close();
    throw error;
  }
}

export function damagedJournal(path: string, fault: string): InputError {
  return new InputError(
    `The devnet in ${dirname(path)} is damaged: ${fault}. Restore the folder from a copy, or move it away to start a new devnet.`,
  );
}

async function readJournal(file: FileHandle, path: string): Promise<Journal> {
  const bytes = await file.readFile();
  // A crash can leave half a line at the end. Nobody was told of that entry, so it is dropped.
  let size = bytes.lastIndexOf('\n') + 1;
  if (size === 0 && bytes.length > 0) throw damagedJournal(path, 'its journal has no header');
  const lines = bytes.toString('utf8', 0, size).split('\n').slice(0, -1);
  const [stored, ...entries] = lines.map((line, index) => {
    const json = line.slice(line.indexOf(' ') + 1);
    if (line !== withChecksum(json))
      throw damagedJournal(path, `line ${index + 1} of its journal fails its checksum`);
    return JSON.parse(json);
  });
  const header: JournalHeader = stored ?? newHeader();
  if (header.version !== VERSION) {
    throw new InputError(
      `The devnet in ${dirname(path)} has format ${header.version}, and this version reads format ${VERSION}. Use the version that wrote it, or another folder with --data.`,
    );
  }
  if (size < bytes.length) await file.truncate(size);

  async function append(record: JournalEntry | JournalHeader): Promise<void> {
    if ((await file.stat()).size !== size) throw new Error('another program wrote to the journal');
    const line = `${withChecksum(JSON.stringify(record))}\n`;
    await file.appendFile(line);
    await file.datasync();
    size += Buffer.byteLength(line);
  }
  if (!stored) await append(header);
  return { header, entries, append, close: () => file.close() };
}

function newHeader(): JournalHeader {
  return {
    version: VERSION,
    id: randomBytes(16).toString('hex'),
    genesisTime: Math.floor(Date.now() / 1000),
  };
}

function withChecksum(json: string): string {
  return `${createHash('sha256').update(json).digest('hex').slice(0, 8)} ${json}`;
}
