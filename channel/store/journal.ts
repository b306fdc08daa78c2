import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { ClientError } from '../model/client-error.ts';
import { pack, unpack } from './stored.ts';

export const PRIVATE_FILE = 0o600;
const CHECKSUM_BYTES = 8;
/** A frame is its payload's length, the payload, a checksum and the length again, so it reads from either end. */
const OVERHEAD = 4 + CHECKSUM_BYTES + 4;

/** The file that one lease wrote, and how much of it counts. */
type Segment = readonly [token: number, length: number];

const checksumOf = (payload: Uint8Array): Buffer =>
  createHash('sha256').update(payload).digest().subarray(0, CHECKSUM_BYTES);

function frameOf(value: unknown): Buffer {
  const payload = pack(value);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(payload.length);
  return Buffer.concat([length, payload, checksumOf(payload), length]);
}

function flush(path: string, flags: string): void {
  const descriptor = fs.openSync(path, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function syncFolder(folder: string): void {
  // Windows can't open a folder.
  if (process.platform !== 'win32') flush(folder, 'r');
}

/** Reads the frames of one file. */
class Frames {
  readonly size: number;
  readonly #path: string;
  readonly #descriptor: number;

  constructor(path: string) {
    this.#path = path;
    this.#descriptor = fs.openSync(path, 'r');
    this.size = fs.fstatSync(this.#descriptor).size;
  }

  /** The payload of the whole frame that starts there. */
  from(start: number): Buffer | undefined {
    const length = this.#lengthAt(start);
    if (start < 0 || start + length + OVERHEAD > this.size) return undefined;
    const frame = this.#read(start + 4, length + CHECKSUM_BYTES + 4);
    const payload = frame.subarray(0, length);
    const isWhole = frame.readUInt32BE(frame.length - 4) === length;
    return isWhole && checksumOf(payload).equals(frame.subarray(length, -4)) ? payload : undefined;
  }

  before(end: number): Buffer | undefined {
    const length = this.#lengthAt(end - 4);
    const payload = this.from(end - length - OVERHEAD);
    return payload?.length === length ? payload : undefined;
  }

  /** Where the last whole frame ends. A crash can leave part of one more, which nothing was sent on. */
  soundLength(): number {
    if (this.before(this.size)) return this.size;
    let end = 0;
    for (let payload = this.from(0); payload; payload = this.from(end)) end += payload.length + OVERHEAD;
    // A frame that is all there but wrong may have been acted on, and going back before it could sign twice.
    const length = this.#lengthAt(end);
    if (
      end === 0 ||
      (length > 0 && end + length + OVERHEAD <= this.size && this.#lengthAt(this.size - 4) > 0)
    ) {
      throw this.damaged();
    }
    return end;
  }

  damaged(): ClientError {
    return new ClientError('storage', `${this.#path} is damaged, so its seat is not played. Check the disk.`);
  }

  close(): void {
    fs.closeSync(this.#descriptor);
  }

  #lengthAt(position: number): number {
    return position < 0 ? 0 : this.#read(position, 4).readUInt32BE();
  }

  #read(position: number, length: number): Buffer {
    const bytes = Buffer.alloc(length);
    fs.readSync(this.#descriptor, bytes, 0, length, position);
    return bytes;
  }
}

/**
 * A list of values on disk that only grows. Each lease appends to a file of its own, whose first frame says how
 * much of the earlier files counts. So what an ousted holder still writes, or a crash tore, is never read.
 */
export class Journal<Value> {
  readonly #folder: string;
  readonly #name: string;
  readonly #segments: Segment[] = [];
  #descriptor?: number;

  constructor(folder: string, name: string) {
    this.#folder = folder;
    this.#name = name;
    const pattern = new RegExp(`^${name}\\.(\\d+)$`);
    const token = Math.max(0, ...fs.readdirSync(folder).map((file) => Number(pattern.exec(file)?.[1] ?? 0)));
    if (token === 0) return;
    const frames = new Frames(this.#pathOf(token));
    try {
      const header = frames.from(0);
      if (!header) throw frames.damaged();
      this.#segments = [...unpack<Segment[]>(header), [token, frames.soundLength()]];
    } finally {
      frames.close();
    }
  }

  /** Starts the file of this lease, which fixes what came before. */
  begin(token: number): void {
    const path = this.#pathOf(token);
    const header = frameOf(this.#segments);
    const [previous] = this.#segments.at(-1) ?? [];
    // Its writer may have died before it flushed the last frame, on which this lease builds.
    if (previous) flush(this.#pathOf(previous), 'r+');
    fs.writeFileSync(`${path}.new`, header, { mode: PRIVATE_FILE, flush: true });
    fs.renameSync(`${path}.new`, path);
    syncFolder(this.#folder);
    this.#descriptor = fs.openSync(path, 'r+');
    this.#segments.push([token, header.length]);
  }

  /** Durable when it returns. */
  append(value: Value): void {
    const descriptor = this.#descriptor as number;
    const [token, length] = this.#segments[this.#segments.length - 1];
    const frame = frameOf(value);
    try {
      for (let done = 0; done < frame.length; )
        done += fs.writeSync(descriptor, frame, done, frame.length - done, length + done);
      fs.fdatasyncSync(descriptor);
    } catch (error) {
      fs.ftruncateSync(descriptor, length);
      throw error;
    }
    this.#segments[this.#segments.length - 1] = [token, length + frame.length];
  }

  *newestFirst(): Generator<Value, undefined> {
    for (const [token, length] of this.#segments.toReversed()) {
      const frames = new Frames(this.#pathOf(token));
      try {
        for (let end = length; ; ) {
          const payload = frames.before(end);
          if (!payload) throw frames.damaged();
          end -= payload.length + OVERHEAD;
          if (end === 0) break;
          yield unpack<Value>(payload);
        }
      } finally {
        frames.close();
      }
    }
  }

  close(): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  #pathOf(token: number): string {
    return join(this.#folder, `${this.#name}.${token}`);
  }
}
