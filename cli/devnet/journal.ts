import { dirname } from 'node:path';
import { FRAME_OVERHEAD, FrameFile } from '../../channel/frames.ts';
import { InputError } from '../terminal/errors.ts';
import { damaged } from './damaged.ts';
import type { Mark } from './mark.ts';
import type { JournalRecord } from './records.ts';

export const JOURNAL_FILE = 'devnet.journal';
const VERSION = 2;

/** All that ever changed the devnet, in order: a frame of JSON for the header, and one for each record. */
export class Journal {
  readonly id: string;
  readonly #file: FrameFile;
  readonly #folder: string;

  private constructor(id: string, file: FrameFile, path: string) {
    this.id = id;
    this.#file = file;
    this.#folder = dirname(path);
  }

  static create(path: string, id: string): Journal {
    const file = new FrameFile(path, 'w+');
    file.write(Buffer.from(JSON.stringify({ version: VERSION, id })));
    return new Journal(id, file, path);
  }

  /** Drops the part of a record that a crash leaves. It refuses a journal that is shorter than its mark. */
  static open(path: string, mark: Mark | undefined): Journal {
    const folder = dirname(path);
    const file = new FrameFile(path, 'r+');
    try {
      const header = file.from(0);
      if (!header) throw damaged(folder, 'its journal has no header');
      const { version, id } = JSON.parse(header.toString());
      if (version !== VERSION) {
        throw new InputError(
          `The devnet in ${folder} has format ${version}, and this version reads up to format ${VERSION}. Use the version that wrote it, or another folder with --data.`,
        );
      }
      const answered = mark && mark.id === id ? mark.length : 0;
      if (answered > 0 && !file.before(answered)) throw damaged(folder, 'its journal has lost its end');
      const length = file.soundLength(answered);
      if (!length) throw damaged(folder, 'a record of its journal fails its checksum');
      if (length < file.size) file.truncate(length);
      return new Journal(id, file, path);
    } catch (error) {
      file.close();
      throw error;
    }
  }

  get length(): number {
    return this.#file.size;
  }

  at<Kind extends JournalRecord>(position: number): Kind {
    return this.#parse(this.#file.from(position));
  }

  *newestFirst(): Generator<[position: number, record: JournalRecord]> {
    for (let end = this.length; ; ) {
      const payload = this.#file.before(end);
      const record = this.#parse(payload);
      end -= (payload as Buffer).length + FRAME_OVERHEAD;
      if (end === 0) return;
      yield [end, record];
    }
  }

  /** Gives the record's position. It is durable only after `flush`. */
  write(record: JournalRecord): number {
    if (this.#file.isChangedByAnother()) throw new Error('another program wrote to the journal');
    const position = this.length;
    this.#file.write(Buffer.from(JSON.stringify(record)));
    return position;
  }

  flush(): Promise<void> {
    return this.#file.flush();
  }

  close(): void {
    this.#file.close();
  }

  #parse<Kind extends JournalRecord>(payload: Buffer | undefined): Kind {
    if (!payload) throw damaged(this.#folder, 'a record of its journal fails its checksum');
    return JSON.parse(payload.toString());
  }
}
