import { has, type Seat } from '../../src/index.ts';
import type { Channel } from '../protocol/channel.ts';
import { hasNewsFor, letterTo, notesHeldBy, unheardSeats } from '../protocol/letters.ts';
import type { LogEntry } from '../protocol/log.ts';
import { decodeMessage, encodeMessage, type Message } from '../protocol/messages.ts';
import type { SeatStore } from '../store/store.ts';

/** An honest letter has under 30 beside its notes. More could keep the seat busy checking proofs. */
const MAX_MESSAGES = 40;

interface Desk {
  channel(): Channel;
  /** If not, `read` is called once the chain has been read: a dispute may have opened while this seat was away. */
  mayAnswer(): boolean;
  /** Resolves when the message is taken or refused, or with false if it could not be stored. */
  handle(message: Message, from: Seat): Promise<boolean>;
  changed(): void;
}

/** A seat's letters to and from the seats that it can't reach. */
export class Correspondence {
  readonly #store: SeatStore;
  readonly #desk: Desk;
  /** Each seat's latest. It is kept, since a message that comes too soon may be taken later. */
  readonly #letters = new Map<Seat, readonly Message[]>();
  readonly #unread = new Set<Seat>();
  #ownNotes: Uint8Array[] = [];

  constructor(store: SeatStore, desk: Desk) {
    this.#store = store;
    this.#desk = desk;
  }

  get hasUnread(): boolean {
    return this.#unread.size > 0;
  }

  /** As stored. A view may be a write ahead. */
  get signings(): number {
    return this.#desk.channel().saved.signings;
  }

  /** Whether the reader lacks something that it would acknowledge if it were here. */
  isUnacknowledged(reader: Seat): boolean {
    const channel = this.#desk.channel();
    const { saved, seat } = channel;
    return has(unheardSeats(channel), reader) || saved.notes[seat].serial > notesHeldBy(channel, reader);
  }

  /** Whether there is anything to leave for a reader that is away. Its notes are owed an acknowledgement. */
  isOwed(reader: Seat): boolean {
    const hasNotes = this.#letters.get(reader)?.some(({ type }) => type === 'note') ?? false;
    return hasNotes || this.isUnacknowledged(reader) || hasNewsFor(this.#desk.channel(), reader);
  }

  /** Notes that don't fit in `noteBytes` go into a later letter, once these are acknowledged. */
  async write(reader: Seat, noteBytes: number): Promise<Uint8Array[]> {
    const channel = this.#desk.channel();
    const { saved, seat } = channel;
    const held = notesHeldBy(channel, reader);
    const { serial } = saved.notes[seat];
    if (held < serial && this.#ownNotes.length < serial) {
      // A seat that is being deleted may have lost its store. Its moves matter more than its notes.
      const log = await this.#store.log().catch((): LogEntry[] => []);
      this.#ownNotes = log.flatMap((entry) =>
        entry.type === 'note' && entry.seat === seat ? [encodeMessage(entry)] : [],
      );
    }
    let room = noteBytes;
    const notes = this.#ownNotes.slice(held, serial).filter(({ length }) => {
      room -= length;
      return room >= 0;
    });
    return [...notes, ...letterTo(channel, reader).map(encodeMessage)];
  }

  /** Resolves when the letter is handled, or must wait for the chain. */
  async receive(from: Seat, letter: readonly Uint8Array[]): Promise<void> {
    const messages = letter.map(decodeMessage).filter((message) => typeof message !== 'string');
    if (messages.filter(({ type }) => type !== 'note').length > MAX_MESSAGES) return;
    this.#letters.set(from, messages);
    this.#unread.add(from);
    this.#desk.changed();
    if (this.#desk.mayAnswer()) await this.read();
  }

  async read(): Promise<void> {
    if (!this.hasUnread) return;
    const senders = [...this.#unread];
    const letters = senders.map((from) => this.#letters.get(from));
    const areStored = await Promise.all(senders.map((from) => this.#handle(from)));
    for (const [index, from] of senders.entries())
      if (areStored[index] && this.#letters.get(from) === letters[index]) this.#unread.delete(from);
    this.#desk.changed();
  }

  /** A seat that is here repeats itself. For one that is away, its letter does. */
  readAgain(): void {
    const { present } = this.#desk.channel();
    for (const from of this.#letters.keys())
      if (!has(present, from) && !this.#unread.has(from)) void this.#handle(from);
  }

  async #handle(from: Seat): Promise<boolean> {
    const messages = this.#letters.get(from) ?? [];
    return (await Promise.all(messages.map((message) => this.#desk.handle(message, from)))).every(Boolean);
  }
}
