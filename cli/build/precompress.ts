import { readFile, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { filesUnder } from './source-files.ts';

/** Quality 11 saves a few percent more, in twenty times the time. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } };
const WORTHWHILE_RATIO = 0.9;
const TEXT = /\.(?:js|css|html|svg)$/;

/** Writes a .gz beside each file that shrinks, and for text a .br too. Browsers take only gzip over plain HTTP. */
export async function precompress(folder: string): Promise<void> {
  async function compress(file: string): Promise<void> {
    const body = await readFile(file);
    const gzipped = await promisify(gzip)(body);
    if (gzipped.length > body.length * WORTHWHILE_RATIO) return;
    await writeFile(`${file}.gz`, gzipped);
    if (TEXT.test(file)) await writeFile(`${file}.br`, await promisify(brotliCompress)(body, BROTLI));
  }
  await Promise.all(filesUnder(folder).map(compress));
}
