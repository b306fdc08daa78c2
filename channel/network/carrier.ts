/** A socket id names one connection to the carrier. Neither end picks it, so the handshake can rest on it. */
export interface CarrierListener {
  /** The carrier is up, and this end has that id. `joined` follows for each socket that is there. */
  up(socket: number): void;
  /** Every socket is gone with it. */
  down(): void;
  joined(socket: number): void;
  left(socket: number): void;
  data(bytes: Uint8Array, socket: number): void;
}

/** Where peers meet: a relay's room, or one connection made by copy and paste. It keeps order, and is not trusted. */
export interface Carrier {
  readonly route: 'relay' | 'direct';
  start(listener: CarrierListener): void;
  /** Never throws. While the carrier is down, the bytes are dropped. */
  send(bytes: Uint8Array, socket: number): void;
  close(): void;
}

/**
 * Silence is counted in ticks and not by the clock: a throttled or frozen tab gets few ticks, so it does not
 * take its own sleep for the others' silence. Pings are answered on arrival, which browsers don't throttle.
 */
export const TICK_MS = 1000;
export const PING_AFTER_TICKS = 2;
