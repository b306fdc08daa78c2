import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { decode, encode } from 'cbor-x';

// The package's own name finds its root from the sources and from the build alike.
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('countersign/package.json'));

/** What a tool makes of an input, made only once. `identity` holds all that the output depends on. */
export async function cached<Output>(
  tool: string,
  identity: string,
  make: () => Promise<Output>,
): Promise<Output> {
  const name = createHash('sha256').update(identity).digest('hex');
  const file = join(PACKAGE_ROOT, 'build', 'cache', tool, `${name}.cbor`);
  try {
    return decode(await readFile(file));
  } catch {
    // A missing or damaged entry is made again.
  }
  const output = await make();
  try {
    // Renaming is atomic, so a process that builds at the same time never reads half an entry.
    const draft = `${file}.${randomUUID()}.draft`;
    await mkdir(dirname(file), { recursive: true });
    await writeFile(draft, encode(output));
    await rename(draft, file);
  } catch {
    // A read-only install works without the cache.
  }
  return output;
}
