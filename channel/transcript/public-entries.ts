import { OUT_OF_TIME } from '../model/time-control.ts';
import type { LogEntry, Note } from '../protocol/log.ts';
import { isOpeningsNote } from './openings.ts';

export function isTimeNote(entry: LogEntry): entry is LogEntry & Note {
  return entry.type === 'note' && entry.topic === OUT_OF_TIME;
}

/** Whether spectators and transcripts get an entry. Chat and an embedder's notes stay with the seats. */
export function isPublic(entry: LogEntry): boolean {
  return entry.type !== 'note' || isOpeningsNote(entry) || isTimeNote(entry);
}
