import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { promisify } from 'node:util';

const CHECKSUM_BYTES = 8;
/** A frame is its payload's length, the payload, a checksum and the length again, so it reads from either end. */
export const FRAME_OVERHEAD = 4 + CHECKSUM_BYTES + 4;

const checksumOf = (payload: Uint8Array): Buffer =>
  createHash('sha256').update(payload).digest().subarray(0, CHECKSUM_BYTES);

export function frameOf(payload: Uint8Array): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(payload.length);
  return Buffer.concat([length, payload, checksumOf(payload), length]);
}

export function flushFile(path: string, flags = 'r+'): void {
  const descriptor = fs.openSync(path, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function syncFolder(folder: string): void {
  // Windows can't open a folder.
  if (process.platform !== 'win32') flushFile(folder, 'r');
}

/** A file of checksummed frames that only grows. Seats and the devnet keep their journals in such files. */
export class FrameFile {
  readonly #descriptor: number;
  #size: number;

  constructor(path: string, flags: 'r' | 'r+' | 'w+' = 'r') {
    this.#descriptor = fs.openSync(path, flags);
    this.#size = fs.fstatSync(this.#descriptor).size;
  }

  get size(): number {
    return this.#size;
  }

  /** The payload of the whole frame that starts there. */
  from(start: number): Buffer | undefined {
    const length = this.#lengthAt(start);
    if (start < 0 || start + length + FRAME_OVERHEAD > this.#size) return undefined;
    const frame = this.#read(start + 4, length + CHECKSUM_BYTES + 4);
    const payload = frame.subarray(0, length);
    const isWhole = frame.readUInt32BE(frame.length - 4) === length;
    return isWhole && checksumOf(payload).equals(frame.subarray(length, -4)) ? payload : undefined;
  }

  before(end: number): Buffer | undefined {
    const length = this.#lengthAt(end - 4);
    const payload = this.from(end - length - FRAME_OVERHEAD);
    return payload?.length === length ? payload : undefined;
  }

  /**
   * Where the last whole frame ends, searching from the end of one. A crash can leave part of one more, which
   * nobody was told of. Any other damage gives nothing.
   */
  soundLength(knownEnd = 0): number | undefined {
    if (this.before(this.#size)) return this.#size;
    let end = knownEnd;
    for (let payload = this.from(end); payload; payload = this.from(end))
      end += payload.length + FRAME_OVERHEAD;
    // A frame that is all there but wrong may have been acted on, so nothing may go back before it.
    const length = this.#lengthAt(end);
    const isAllThere =
      length > 0 && end + length + FRAME_OVERHEAD <= this.#size && this.#lengthAt(this.#size - 4) > 0;
    return end === 0 || isAllThere ? undefined : end;
  }

  /** Durable when it returns. If it throws, the file is as it was. */
  append(payload: Uint8Array): void {
    const start = this.#size;
    try {
      this.write(payload);
      fs.fdatasyncSync(this.#descriptor);
    } catch (error) {
      this.truncate(start);
      throw error;
    }
  }

  /** As `append`, for a process that can't stand still: the frame is durable only after `flush`. */
  write(payload: Uint8Array): void {
    const frame = frameOf(payload);
    for (let done = 0; done < frame.length; )
      done += fs.writeSync(this.#descriptor, frame, done, frame.length - done, this.#size + done);
    this.#size += frame.length;
  }

  flush(): Promise<void> {
    return promisify(fs.fdatasync)(this.#descriptor);
  }

  truncate(size: number): void {
    fs.ftruncateSync(this.#descriptor, size);
    this.#size = size;
  }

  isChangedByAnother(): boolean {
    return fs.fstatSync(this.#descriptor).size !== this.#size;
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
