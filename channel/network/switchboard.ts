import type { Hex } from 'viem';
import type { Seat } from '../../src/index.ts';
import type { Route, Transport, TransportListener } from '../model/transport.ts';
import { prefixed } from '../wire/packets.ts';
import { Backlog } from './backlog.ts';

/** A seat's message starts with `SEAT_MESSAGE + 16 * sender + receivers`, the last as a set of seats. */
export const SEAT_MESSAGE = 0x80;

const MAX_EARLY_MESSAGES = 128;

/** The other clients, as a room reaches them. */
interface Outside {
  send(message: Uint8Array, holder: Hex): void;
  routeTo(holder: Hex): Route;
}

/** Gives a transport to each seat that is held here: in memory to the other such seats, by the room to the rest. */
export class Switchboard {
  readonly #outside?: Outside;
  readonly #listeners: (TransportListener | undefined)[] = [];
  /** By seat: the key of the client that holds it, or nothing for a seat held here. */
  #holders: readonly (Hex | undefined)[] = [];
  /** What was sent before every seat here listened. */
  #early?: Backlog<() => void> = new Backlog(MAX_EARLY_MESSAGES);
  #reported = '';

  constructor(outside?: Outside) {
    this.#outside = outside;
  }

  /** One transport a seat, for seats that all share a process or a page. */
  static local(seats: number): Transport[] {
    return new Switchboard().connect(Array.from({ length: seats }));
  }

  /** Returns a transport for each seat, of which only those without a holder may be used. */
  connect(holders: readonly (Hex | undefined)[]): Transport[] {
    this.#holders = holders;
    return holders.map((_, seat) => ({
      send: (bytes, to) => this.#send(bytes, seat, to),
      listen: (listener) => this.#listen(seat, listener),
    }));
  }

  receive(message: Uint8Array, holder: Hex): void {
    if (this.#early) return void this.#early.keep(() => this.receive(message, holder));
    const from = (message[0] - SEAT_MESSAGE) >> 4;
    if (this.#holders[from] !== holder) return;
    for (const [seat, listener] of this.#listeners.entries())
      if (message[0] & (1 << seat)) listener?.message(message.subarray(1), from);
  }

  /** A peer that has just arrived is first reported as gone, so that sessions send it what it lacks. */
  reportRoutes(arrived?: Hex): void {
    const routes = this.#holders.map((holder, seat): Route => {
      if (holder) return this.#outside?.routeTo(holder) ?? 'gone';
      return this.#listeners[seat] ? 'local' : 'gone';
    });
    if (arrived)
      this.#report(routes.map((route, seat) => (this.#holders[seat] === arrived ? 'gone' : route)));
    this.#report(routes);
  }

  #listen(seat: Seat, listener: TransportListener): () => void {
    this.#listeners[seat] = listener;
    this.#reported = '';
    this.reportRoutes();
    if (this.#holders.every((holder, other) => holder || this.#listeners[other])) {
      const early = this.#early?.drain() ?? [];
      this.#early = undefined;
      for (const deliver of early) deliver();
    }
    return () => {
      if (this.#listeners[seat] !== listener) return;
      this.#listeners[seat] = undefined;
      this.reportRoutes();
    };
  }

  #report(routes: Route[]): void {
    if (routes.join() === this.#reported) return;
    this.#reported = routes.join();
    for (const listener of this.#listeners) listener?.routes(routes);
  }

  #send(bytes: Uint8Array, from: Seat, to?: Seat): void {
    let receivers: Map<Hex, number> | undefined;
    for (let seat = 0; seat < this.#holders.length; seat++) {
      if (seat === from || (to ?? seat) !== seat) continue;
      const holder = this.#holders[seat];
      if (holder) {
        receivers ??= new Map();
        receivers.set(holder, (receivers.get(holder) ?? 0) | (1 << seat));
      } else if (this.#early) this.#early.keep(() => this.#listeners[seat]?.message(bytes, from));
      else this.#listeners[seat]?.message(bytes, from);
    }
    for (const [holder, seats] of receivers ?? [])
      this.#outside?.send(prefixed(SEAT_MESSAGE + 16 * from + seats, bytes), holder);
  }
}
