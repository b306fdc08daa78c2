import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeIfChanged } from '../files/write-if-changed.ts';
import { EDITION_FORMAT, type EditionRecord, INDEX_FILE, type KeptEdition, readIndex } from './kept.ts';

/** The page's build knows an edition's files by this, and leaves them out of what it stores for offline play. */
export const FILE_PREFIX = 'edition-';

const FIXED_FILES = {
  '.gitattributes': '* linguist-generated binary\nindex.json diff\n',
  // Node must take the modules for what they are, whatever package lies around them.
  'package.json': '{ "type": "module" }\n',
};

/** Makes these the folder's editions, and removes the files that none of them needs. */
export function writeIndex(folder: string, editions: readonly EditionRecord[]): void {
  const index = { generated: 'By Countersign. Do not edit this folder.', version: EDITION_FORMAT, editions };
  for (const [name, text] of Object.entries(FIXED_FILES)) writeIfChanged(join(folder, name), text);
  writeIfChanged(join(folder, INDEX_FILE), `${JSON.stringify(index, null, 2)}\n`);
  const needed = new Set(editions.flatMap(({ files }) => Object.keys(files)));
  for (const name of readdirSync(folder))
    if (name.startsWith(FILE_PREFIX) && !needed.has(name)) rmSync(join(folder, name));
}

/** Makes an edition the newest of a folder. `select` says which of the others stay. */
export function keepEdition(
  folder: string,
  { folder: source, ...record }: KeptEdition,
  select = (others: EditionRecord[]): EditionRecord[] => others,
): void {
  const others = readIndex(folder).filter(({ id }) => id !== record.id);
  for (const name of Object.keys(record.files))
    writeIfChanged(join(folder, name), readFileSync(join(source, name)));
  writeIndex(folder, [record, ...select(others)]);
}
