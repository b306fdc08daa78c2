import type { Hex } from 'viem';
import type { Seat } from '../../src/index.ts';
import type { Route, Transport, TransportListener } from '../model/transport.ts';
import { prefixed } from '../wire/packets.ts';
import type { Room } from './room.ts';

/** A seat's message starts with `SEAT_MESSAGE + 16 * sender + receivers`, the last as a set of seats. */
export const SEAT_MESSAGE = 0x80;

/** Messages kept for a seat whose session is still opening. */
const MAX_EARLY_MESSAGES = 32;

/** Gives a transport to each seat that this client holds: in memory to its other seats, by the room to the rest. */
export class Switchboard {
  /** By seat: the key of the client that holds it, or nothing for a seat held here. */
  readonly #holders: readonly (Hex | undefined)[];
  readonly #room?: Room;
  readonly #listeners: (TransportListener | undefined)[] = [];
  readonly #early: { bytes: Uint8Array; from: Seat }[][];
  #reported = '';

  constructor(holders: readonly (Hex | undefined)[], room?: Room) {
    this.#holders = holders;
    this.#room = room;
    this.#early = holders.map(() => []);
  }

  transport(seat: Seat): Transport {
    return {
      send: (bytes, to) => this.#send(bytes, seat, to),
      listen: (listener) => {
        this.#listeners[seat] = listener;
        listener.routes(this.#routes());
        for (const { bytes, from } of this.#early[seat].splice(0)) {
          queueMicrotask(() => this.#deliver(bytes, from, seat));
        }
        return () => {
          if (this.#listeners[seat] === listener) this.#listeners[seat] = undefined;
        };
      },
    };
  }

  receive(message: Uint8Array, holder: Hex): void {
    const from = (message[0] - SEAT_MESSAGE) >> 4;
    if (this.#holders[from] !== holder) return;
    for (const [seat, other] of this.#holders.entries()) {
      if (!other && message[0] & (1 << seat)) this.#deliver(message.subarray(1), from, seat);
    }
  }

  /** A peer that has just arrived is first reported as gone, so that sessions send it what it lacks. */
  reportRoutes(arrived?: Hex): void {
    const routes = this.#routes();
    if (arrived)
      this.#report(routes.map((route, seat) => (this.#holders[seat] === arrived ? 'gone' : route)));
    this.#report(routes);
  }

  #routes(): Route[] {
    return this.#holders.map((holder) => (holder ? (this.#room?.routeTo(holder) ?? 'gone') : 'local'));
  }

  #report(routes: Route[]): void {
    if (routes.join() === this.#reported) return;
    this.#reported = routes.join();
    for (const listener of this.#listeners) listener?.routes(routes);
  }

  #send(bytes: Uint8Array, from: Seat, to?: Seat): void {
    const receivers = new Map<Hex, number>();
    for (const [seat, holder] of this.#holders.entries()) {
      if (seat === from || (to !== undefined && seat !== to)) continue;
      if (holder) receivers.set(holder, (receivers.get(holder) ?? 0) | (1 << seat));
      else queueMicrotask(() => this.#deliver(bytes, from, seat));
    }
    for (const [holder, seats] of receivers) {
      this.#room?.send(prefixed(SEAT_MESSAGE + 16 * from + seats, bytes), holder);
    }
  }

  #deliver(bytes: Uint8Array, from: Seat, to: Seat): void {
    const listener = this.#listeners[to];
    if (listener) listener.message(bytes, from);
    else if (this.#early[to].length < MAX_EARLY_MESSAGES) this.#early[to].push({ bytes, from });
  }
}
