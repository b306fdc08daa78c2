// A folder of kept editions: an index, and the files that it names by their hashes.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Edition } from '../../channel/relay.ts';
import type { GameFolder, GamePart } from '../games/load-game.ts';
import { InputError } from '../terminal/errors.ts';

export const INDEX_FILE = 'index.json';

/** It stands for the index, and for all that an edition's modules take from the host: see docs/editions.md. */
export const EDITION_FORMAT = 1;

/** An edition as its index has it. */
export interface EditionRecord extends Omit<Edition, 'isDraft'> {
  /** The module of each part that the game had. */
  readonly parts: Partial<Record<GamePart, string>>;
  readonly styles?: string;
  /** The proving files, packed. */
  readonly circuits?: string;
  /** The code of the referee and its libraries, as gzipped JSON. */
  readonly contracts: string;
  /** The SHA-256 of every file that the edition needs. */
  readonly files: Readonly<Record<string, string>>;
}

export interface KeptEdition extends EditionRecord, Edition {
  readonly folder: string;
}

export const releasesFolder = ({ folder }: GameFolder): string => join(folder, 'editions');
export const draftsFolder = ({ buildFolder }: GameFolder): string => join(buildFolder, 'editions');

export const hashOf = (content: Uint8Array | string): string =>
  createHash('sha256').update(content).digest('hex');

const damaged = (file: string, cause?: unknown): InputError =>
  new InputError(
    `${file} belongs to a kept edition, and is changed or missing. Restore it, as with "git checkout -- ${file}".`,
    { cause },
  );

/** Newest first. */
export function readIndex(folder: string): EditionRecord[] {
  const file = join(folder, INDEX_FILE);
  if (!existsSync(file)) return [];
  let index: { version: number; editions: EditionRecord[] };
  try {
    index = JSON.parse(readFileSync(file, 'utf8'));
  } catch (cause) {
    throw damaged(file, cause);
  }
  if (index?.version > EDITION_FORMAT)
    throw new InputError(`${file} is from a later version of Countersign. Update the package.`);
  if (!Array.isArray(index?.editions)) throw damaged(file);
  return index.editions;
}

/** A game's drafts and then its releases, each newest first. */
export function keptEditions(game: GameFolder): KeptEdition[] {
  const [released, drafted] = [releasesFolder(game), draftsFolder(game)];
  const releases = readIndex(released).map((record) => ({ ...record, folder: released }));
  const drafts = readIndex(drafted).filter((draft) => !releases.some(({ id }) => id === draft.id));
  return [...drafts.map((record) => ({ ...record, folder: drafted, isDraft: true })), ...releases];
}

export function requireWhole({ folder, files, isDraft }: KeptEdition): void {
  for (const [name, hash] of Object.entries(files)) {
    const file = join(folder, name);
    if (existsSync(file) && hashOf(readFileSync(file)) === hash) continue;
    throw isDraft
      ? new InputError(`${file} is changed or missing. Delete ${folder}, and with it the drafts.`)
      : damaged(file);
  }
}
