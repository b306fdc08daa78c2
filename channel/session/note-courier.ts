import type { Seat } from '../../src/index.ts';
import type { Transport } from '../model/transport.ts';
import type { LogEntry } from '../protocol/log.ts';
import { encodeMessage } from '../protocol/messages.ts';
import type { SeatStore } from '../store/store.ts';

/** Well below the messages that a session lets wait. */
const NOTES_PER_ROUND = 64;

/** Sends other seats the notes that they lack. It goes once a round, however often they ask. */
export class NoteCourier {
  readonly #store: SeatStore;
  readonly #transport: Transport;
  /** By the seat that asked: the serials that it holds. */
  readonly #requests = new Map<Seat, readonly number[]>();

  constructor(store: SeatStore, transport: Transport) {
    this.#store = store;
    this.#transport = transport;
  }

  request(seat: Seat, held: readonly number[]): void {
    this.#requests.set(seat, held);
  }

  async deliver(): Promise<void> {
    const requests = [...this.#requests];
    if (requests.length === 0) return;
    this.#requests.clear();
    // Whoever still lacks a note asks again.
    const log = await this.#store.log().catch((): LogEntry[] => []);
    const notes = log.filter((entry) => entry.type === 'note');
    for (const [to, held] of requests) {
      const lacking = notes.filter(({ seat, serial }) => seat !== to && serial > held[seat]);
      for (const note of lacking.slice(0, NOTES_PER_ROUND)) this.#transport.send(encodeMessage(note), to);
    }
  }
}
