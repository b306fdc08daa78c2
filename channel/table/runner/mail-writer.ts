import type { Hex } from 'viem';
import type { Seat } from '../../../src/index.ts';
import type { StartedRecord } from '../../model/table-record.ts';
import type { Envelope } from '../../network/envelopes.ts';
import type { Session } from '../../session/session.ts';
import { signingsOf } from '../life/delivery.ts';
import { holdersOf } from '../life/holders.ts';
import { tableMail } from '../life/mail.ts';
import { encodeLobbyMessage } from '../life/messages.ts';
import { othersOf, ownKeyOf } from '../life/phases.ts';
import { contentOf, envelopeOf, type Letter } from './mail-content.ts';

/** A seat that seems to be here is mailed once it has left something unacknowledged for this long. */
const SLOW_MS = 10_000;
/** For each reader: the largest note fits, and three readers' fit in a slot. */
const NOTE_BYTES = 72 * 1024;

/** A table as it is when its mail is written. */
export interface Writing {
  readonly record: StartedRecord;
  /** None before they are open. */
  readonly sessions: readonly Session[];
  /** What the relay holds. */
  readonly before: readonly Envelope[];
  isAway(key: Hex): boolean;
}

export function signingsIn(envelopes: readonly Envelope[], own: Hex): number {
  return contentOf(envelopes.find(({ to }) => to === own)).signings;
}

function seatsAt(record: StartedRecord, holder: Hex): Seat[] {
  return holdersOf(record).flatMap((key, seat) => (key === holder ? [seat] : []));
}

function lobbyMail({ record, sessions }: Writing): Uint8Array[] {
  const isOpening =
    sessions.length === 0 ? !record.swept : sessions.some(({ view }) => view.phase === 'opening');
  return tableMail(record, isOpening).map(encodeLobbyMessage);
}

async function lettersTo({ record, sessions, before }: Writing, holder: Hex): Promise<Letter[]> {
  if (sessions.length === 0) return contentOf(before.find(({ to }) => to === holder)).letters;
  const letters: Letter[] = [];
  let room = NOTE_BYTES;
  for (const session of sessions) {
    for (const to of seatsAt(record, holder)) {
      const messages = await session.mail.write(to, room);
      room -= messages.reduce((sum, { length }) => sum + length, 0);
      letters.push({ from: session.record.seat, to, messages });
    }
  }
  return letters;
}

/** Says when a game's slot is due, and what it holds. */
export class MailWriter {
  /** Since when the seats that are here have not acknowledged the same things. */
  #unacknowledged?: { readonly signings: number; readonly since: number };

  isDue(writing: Writing): boolean {
    const { record, sessions, before, isAway } = writing;
    const signings = signingsOf(sessions.map(({ view }) => view));
    // Its file can be opened again, and that copy must find out how far this one has got.
    if (record.moves && signings > signingsIn(before, ownKeyOf(record))) return true;
    const away = othersOf(record).filter(isAway);
    const isOwed = (seat: Seat): boolean => sessions.some(({ mail }) => mail.isOwed(seat));
    if (away.some((key) => seatsAt(record, key).some(isOwed))) return true;
    return (away.length > 0 && lobbyMail(writing).length > 0) || this.#isSlow(writing, signings);
  }

  async write(writing: Writing): Promise<Envelope[]> {
    const { record, sessions, before } = writing;
    const own = ownKeyOf(record);
    const lobby = lobbyMail(writing);
    const signings =
      sessions.length > 0 ? signingsOf(sessions.map(({ mail }) => mail)) : signingsIn(before, own);
    const envelopes = [envelopeOf(own, { signings })];
    for (const key of othersOf(record))
      envelopes.push(envelopeOf(key, { lobby, letters: await lettersTo(writing, key) }));
    return envelopes;
  }

  #isSlow({ record, sessions }: Writing, signings: number): boolean {
    const readers = othersOf(record).flatMap((key) => seatsAt(record, key));
    // Before the opening, a client may take its time over a download or a wallet's prompt.
    const isLacking = sessions.some(
      ({ mail, view }) => view.phase !== 'opening' && readers.some((seat) => mail.isUnacknowledged(seat)),
    );
    const now = Date.now();
    if (!isLacking) this.#unacknowledged = undefined;
    else if (this.#unacknowledged?.signings !== signings) this.#unacknowledged = { signings, since: now };
    return now >= (this.#unacknowledged?.since ?? Infinity) + SLOW_MS;
  }
}
