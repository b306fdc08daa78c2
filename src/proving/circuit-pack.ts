// A game's proving files as one small file. Witness calculators are nearly alike, but over distances that
// gzip doesn't see, so the pieces that repeat are taken out first.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';

/** By name, such as `move.zkey`. */
export type CircuitFiles = Readonly<Record<string, Uint8Array>>;

/** The first line of a pack. Each file is a list of ranges in the bytes after that line. */
interface Contents {
  readonly version: 1;
  readonly files: Record<string, [start: number, end: number][]>;
}

const LINE_END = 10;
const LEAST_PIECE = 1024;
/** One position in 2^10 ends a piece. */
const CUT_SHIFT = 22;

/** Each cut depends only on the 32 bytes before it, so equal runs are cut alike wherever they start. */
function* piecesOf(bytes: Uint8Array): Generator<Uint8Array> {
  let [start, rolling] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    rolling = ((rolling << 1) + Math.imul(bytes[at] + 1, 0x9e3779b1)) | 0;
    if (at + 1 < bytes.length && (at - start < LEAST_PIECE || rolling >>> CUT_SHIFT !== 0)) continue;
    yield bytes.subarray(start, at + 1);
    start = at + 1;
  }
}

async function through(stream: GenericTransformStream, parts: Uint8Array[]): Promise<Uint8Array> {
  const source = new Blob(parts as BlobPart[]).stream();
  return new Uint8Array(await new Response(source.pipeThrough(stream)).arrayBuffer());
}

export function packCircuits(files: CircuitFiles): Promise<Uint8Array> {
  const contents: Contents = { version: 1, files: {} };
  const [starts, kept] = [new Map<string, number>(), [] as Uint8Array[]];
  let length = 0;
  for (const [name, bytes] of Object.entries(files)) {
    const ranges: Contents['files'][string] = [];
    for (const piece of piecesOf(bytes)) {
      const hash = bytesToHex(sha256(piece));
      const start = starts.get(hash) ?? length;
      if (start === length) {
        starts.set(hash, start);
        kept.push(piece);
        length += piece.length;
      }
      const last = ranges.at(-1);
      if (last?.[1] === start) last[1] += piece.length;
      else ranges.push([start, start + piece.length]);
    }
    contents.files[name] = ranges;
  }
  const head = new TextEncoder().encode(`${JSON.stringify(contents)}\n`);
  return through(new CompressionStream('gzip'), [head, ...kept]);
}

export async function unpackCircuits(pack: Uint8Array): Promise<CircuitFiles> {
  const bytes = await through(new DecompressionStream('gzip'), [pack]).catch((cause) => {
    throw new Error('The proving files of this edition are damaged; install or build the game again.', {
      cause,
    });
  });
  const headEnd = bytes.indexOf(LINE_END);
  const { files }: Contents = JSON.parse(new TextDecoder().decode(bytes.subarray(0, headEnd)));
  const kept = bytes.subarray(headEnd + 1);
  return Object.fromEntries(
    Object.entries(files).map(([name, ranges]) => [
      // Version 0.1.0 named a witness calculator for its language.
      name.replace(/\.wasm$/, '.wires'),
      concatBytes(...ranges.map(([start, end]) => kept.subarray(start, end))),
    ]),
  );
}
