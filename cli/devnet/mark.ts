import { constants, existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { FrameFile, frameOf } from '../../channel/frames.ts';

/** How far a devnet has been seen to get. No later start may lie before it. */
export interface Mark {
  id: string;
  /** Of the journal, in bytes. */
  length: number;
  /** Chain time. */
  time: number;
}

export interface MarkFile {
  /** A length may lag after a power cut, so only a new time waits for the disk. */
  write(mark: Mark): Promise<void>;
  close(): Promise<void>;
}

const MARK_FILE = 'devnet.mark';

/** The journal alone gives the whole chain, so a damaged mark counts as none. */
export function readMark(folder: string): Mark | undefined {
  const path = join(folder, MARK_FILE);
  if (!existsSync(path)) return undefined;
  const file = new FrameFile(path);
  const payload = file.from(0);
  file.close();
  return payload && JSON.parse(payload.toString());
}

export async function openMarkFile(folder: string): Promise<MarkFile> {
  const file = await open(join(folder, MARK_FILE), constants.O_WRONLY | constants.O_CREAT);
  let flushedTime = 0;
  return {
    async write(mark: Mark): Promise<void> {
      // In place: it is smaller than a sector, which a disk writes whole or not at all.
      const frame = frameOf(Buffer.from(JSON.stringify(mark)));
      await file.write(frame, 0, frame.length, 0);
      if (mark.time !== flushedTime) await file.datasync();
      flushedTime = mark.time;
    },
    close: () => file.close(),
  };
}
