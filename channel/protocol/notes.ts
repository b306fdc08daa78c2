import { NOTE_LIMITS } from '../model/fields.ts';
import { type Objection, record, save, send, type Work } from './draft.ts';
import type { Note } from './log.ts';
import type { MessageOf } from './messages.ts';
import { noteDigest } from './note-digests.ts';
import { type Asking, isSigned, sign } from './queries.ts';

/** What a note costs in storage beside its body, so that empty notes use up the allowance too. */
const NOTE_OVERHEAD = 160;

function bytesAfter({ draft }: Work, { seat, body }: Pick<Note, 'seat' | 'body'>): number {
  return draft.saved.notes[seat].bytes + body.length + NOTE_OVERHEAD;
}

function keep(work: Work, note: Note): void {
  save(work, {
    notes: work.draft.saved.notes.with(note.seat, { serial: note.serial, bytes: bytesAfter(work, note) }),
  });
  record(work, { ...note, type: 'note' });
}

export function* sendNote(work: Work, topic: string, body: Uint8Array): Asking<Objection> {
  const { match, seat, saved } = work.draft;
  if (topic.length > NOTE_LIMITS.topic || body.length > NOTE_LIMITS.body) return 'too-large';
  const unsigned = { seat, serial: saved.notes[seat].serial + 1, topic, body };
  if (bytesAfter(work, unsigned) > NOTE_LIMITS.bytesPerSeat) return 'too-many-notes';
  const note = { ...unsigned, signature: yield* sign(noteDigest(match.id, unsigned)) };
  keep(work, note);
  send(work, { type: 'note', ...note });
  return undefined;
}

export function* receiveNote(work: Work, note: MessageOf<'note'>): Asking<Objection> {
  const { match, saved } = work.draft;
  if (note.serial <= saved.notes[note.seat].serial) return 'replayed';
  // Taken now, it would hide that an earlier one was lost. It comes again with that one.
  if (note.serial > saved.notes[note.seat].serial + 1) return 'out-of-turn';
  if (bytesAfter(work, note) > NOTE_LIMITS.bytesPerSeat) return 'too-many-notes';
  if (!(yield* isSigned(note.seat, noteDigest(match.id, note), note.signature))) return 'bad-signature';
  keep(work, note);
  return undefined;
}
