import type { Seat } from '../../src/index.ts';
import type { Route, Transport, TransportListener } from '../model/transport.ts';

/** One transport a seat, for seats that share a process or a page. A seat is there while it listens. */
export function localTransports(seats: number): Transport[] {
  const listeners = Array.from<TransportListener | undefined>({ length: seats });
  const announce = (): void => {
    const routes = listeners.map((listener): Route => (listener ? 'local' : 'gone'));
    for (const listener of listeners) listener?.routes(routes);
  };
  return listeners.map((_, from) => ({
    send(bytes: Uint8Array, to?: Seat): void {
      for (let seat = 0; seat < seats; seat++) {
        if (seat !== from && (to ?? seat) === seat) listeners[seat]?.message(bytes, from);
      }
    },
    listen(listener: TransportListener): () => void {
      listeners[from] = listener;
      announce();
      return () => {
        listeners[from] = undefined;
        announce();
      };
    },
  }));
}
