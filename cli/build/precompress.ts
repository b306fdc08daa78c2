import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { filesUnder } from './source-files.ts';

/** Quality 11 saves a few percent more, in twenty times the time. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } };
const WORTHWHILE_RATIO = 0.9;
const TEXT = /\.(?:js|css|html|svg)$/;

/**
 * Writes a .gz beside each file that shrinks, and for text a .br too. Browsers take only gzip over plain HTTP.
 * A file that is the same in the `earlier` folder gets those that it has there.
 */
export async function precompress(folder: string, earlier?: string): Promise<void> {
  async function compress(file: string): Promise<void> {
    const body = readFileSync(file);
    const twin = earlier && join(earlier, relative(folder, file));
    if (twin && existsSync(twin) && readFileSync(twin).equals(body)) {
      for (const suffix of ['.gz', '.br'])
        if (existsSync(twin + suffix)) copyFileSync(twin + suffix, file + suffix);
      return;
    }
    const gzipped = await promisify(gzip)(body);
    if (gzipped.length > body.length * WORTHWHILE_RATIO) return;
    await writeFile(`${file}.gz`, gzipped);
    if (TEXT.test(file)) await writeFile(`${file}.br`, await promisify(brotliCompress)(body, BROTLI));
  }
  await Promise.all(filesUnder(folder).map(compress));
}
