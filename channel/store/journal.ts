import fs from 'node:fs';
import { join } from 'node:path';
import { ClientError } from '../model/client-error.ts';
import { FRAME_OVERHEAD, FrameFile, flushFile, frameOf, syncFolder } from './frame-file.ts';
import { pack, unpack } from './stored.ts';

export const PRIVATE_FILE = 0o600;

/** The file that one lease wrote, and how much of it counts. */
type Segment = readonly [token: number, length: number];

/**
 * A list of values on disk that only grows. Each lease appends to a file of its own, whose first frame says how
 * much of the earlier files counts. So what an ousted holder still writes, or a crash tore, is never read.
 */
export class Journal<Value> {
  readonly #folder: string;
  readonly #name: string;
  readonly #segments: Segment[] = [];
  #file?: FrameFile;

  constructor(folder: string, name: string) {
    this.#folder = folder;
    this.#name = name;
    const pattern = new RegExp(`^${name}\\.(\\d+)$`);
    const token = Math.max(0, ...fs.readdirSync(folder).map((file) => Number(pattern.exec(file)?.[1] ?? 0)));
    if (token === 0) return;
    const file = new FrameFile(this.#pathOf(token));
    try {
      const header = file.from(0);
      const length = file.soundLength();
      if (!header || !length) throw this.#damaged(token);
      this.#segments = [...unpack<Segment[]>(header), [token, length]];
    } finally {
      file.close();
    }
  }

  /** Starts the file of this lease, which fixes what came before. */
  begin(token: number): void {
    const path = this.#pathOf(token);
    const header = frameOf(pack(this.#segments));
    const [previous] = this.#segments.at(-1) ?? [];
    // Its writer may have died before it flushed the last frame, on which this lease builds.
    if (previous) flushFile(this.#pathOf(previous));
    fs.writeFileSync(`${path}.new`, header, { mode: PRIVATE_FILE, flush: true });
    fs.renameSync(`${path}.new`, path);
    syncFolder(this.#folder);
    this.#file = new FrameFile(path, 'r+');
    this.#segments.push([token, header.length]);
  }

  /** Durable when it returns. */
  append(value: Value): void {
    const file = this.#file as FrameFile;
    const [token] = this.#segments[this.#segments.length - 1];
    file.append(pack(value));
    this.#segments[this.#segments.length - 1] = [token, file.size];
  }

  *newestFirst(): Generator<Value, undefined> {
    for (const [token, length] of this.#segments.toReversed()) {
      const file = new FrameFile(this.#pathOf(token));
      try {
        for (let end = length; ; ) {
          const payload = file.before(end);
          if (!payload) throw this.#damaged(token);
          end -= payload.length + FRAME_OVERHEAD;
          if (end === 0) break;
          yield unpack<Value>(payload);
        }
      } finally {
        file.close();
      }
    }
  }

  close(): void {
    this.#file?.close();
    this.#file = undefined;
  }

  #damaged(token: number): ClientError {
    const message = `${this.#pathOf(token)} is damaged, so its seat is not played. Check the disk.`;
    return new ClientError('storage', message);
  }

  #pathOf(token: number): string {
    return join(this.#folder, `${this.#name}.${token}`);
  }
}
