import type { WebSocket } from 'ws';

export interface Heartbeat {
  /** Starts watching a socket. Call the result whenever it shows a sign of life. */
  watch(socket: WebSocket): () => void;
  stop(): void;
}

/** Sockets are visited a slice at a time, since pinging thousands at once would hold up messages. */
const SLICES = 100;
const PINGS_MISSED = 2;

/** Pings each socket once a period, and ends those that have vanished without closing. */
export function startHeartbeat(periodMs: number): Heartbeat {
  const slices = Array.from({ length: SLICES }, () => new Set<{ socket: WebSocket; unanswered: number }>());
  let watched = 0;
  let visited = 0;
  const timer = setInterval(() => {
    const slice = slices[visited++ % SLICES];
    for (const pulse of slice) {
      if (pulse.socket.readyState === pulse.socket.CLOSED) slice.delete(pulse);
      else if (pulse.unanswered++ >= PINGS_MISSED) pulse.socket.terminate();
      else pulse.socket.ping();
    }
  }, periodMs / SLICES);
  return {
    watch(socket: WebSocket): () => void {
      const pulse = { socket, unanswered: 0 };
      slices[watched++ % SLICES].add(pulse);
      return () => {
        pulse.unanswered = 0;
      };
    },
    stop: () => clearInterval(timer),
  };
}
