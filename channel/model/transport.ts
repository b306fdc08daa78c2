import type { Seat } from '../../src/index.ts';

/** How another seat is reached right now. `forwarded`: through a third seat. */
export type Route = 'local' | 'direct' | 'turn' | 'forwarded' | 'relay' | 'gone';

export interface TransportListener {
  /** `from` is authenticated by the seat's key. */
  message(bytes: Uint8Array, from: Seat): void;
  /** By seat; this seat's own entry is `local`. Called once on `listen`, then on every change. */
  routes(routes: readonly Route[]): void;
}

/** Carries one seat's messages. It may lose, repeat or reorder them, and never throws. */
export interface Transport {
  /** To one seat, or to all the others. */
  send(bytes: Uint8Array, to?: Seat): void;
  /** Returns the function that stops listening. */
  listen(listener: TransportListener): () => void;
}
