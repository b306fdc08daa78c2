// `countersign/files`: the games in a file, read the same way by the page and the command.
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { concatBytes } from '@noble/hashes/utils.js';
import type { Entropy } from './engine/random.ts';
import { type Notation, NotationError, type Replayed } from './parts/notation.ts';

/** A file of games, which is read once, a chunk at a time. */
export class GameFile {
  /** The text of its first chunk, for telling what it holds. */
  readonly start: string;
  readonly #first: Uint8Array;
  readonly #rest: Iterator<Uint8Array>;

  constructor(chunks: Iterable<Uint8Array>) {
    this.#rest = chunks[Symbol.iterator]();
    this.#first = this.#rest.next().value ?? new Uint8Array();
    this.start = this.#decoder().decode(this.#first);
  }

  /** Throws a `NotationError` at the first thing that can't be read. */
  replay(notation: Notation, entropy: Entropy): Iterable<Replayed> {
    const { binary } = notation;
    if (binary?.fits(this.#first)) return binary.replay(concatBytes(...this.#chunks()));
    return (
      notation.replayPieces?.(this.#pieces(), entropy) ??
      notation.replay([...this.#pieces()].join(''), entropy)
    );
  }

  #decoder(): TextDecoder {
    return new TextDecoder(getBOMEncoding(this.#first) ?? undefined);
  }

  *#chunks(): Generator<Uint8Array> {
    yield this.#first;
    yield* { [Symbol.iterator]: () => this.#rest };
  }

  *#pieces(): Generator<string> {
    const decoder = this.#decoder();
    for (const chunk of this.#chunks()) {
      const piece = decoder.decode(chunk, { stream: true });
      if (piece.includes('\0'))
        throw new NotationError(
          0,
          'This is not text: it is damaged, compressed or binary. Give it as plain text.',
        );
      yield piece;
    }
    yield decoder.decode();
  }
}
