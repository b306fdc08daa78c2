import { type Carrier, type CarrierListener, PING_AFTER_TICKS, TICK_MS } from './carrier.ts';
import { decodeRelayFrame, encodeRelayFrame, RELAY_LIMITS, type RelayFrame } from './relay-protocol.ts';

const DEAD_AFTER_TICKS = 6;
const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 4000;

/** A socket in a relay's room, which connects again for as long as it is open. */
export class RelayCarrier implements Carrier {
  readonly route = 'relay';
  /** Gets each `mail` frame, and nothing when the socket is gone. */
  onMail?: (payload?: Uint8Array) => void;
  /** Whether other sockets were in the room when this one came. */
  hasCompany = false;
  /** The last attempt to connect has failed. */
  isFailing = false;
  readonly #connect: () => WebSocket;
  #listener?: CarrierListener;
  #socket?: WebSocket;
  #isUp = false;
  #silence = 0;
  #retryMs = FIRST_RETRY_MS;
  #retry?: ReturnType<typeof setTimeout>;
  #ticker?: ReturnType<typeof setInterval>;

  constructor(Socket: typeof WebSocket, url: string) {
    this.#connect = () => new Socket(url);
  }

  start(listener: CarrierListener): void {
    this.#listener = listener;
    this.#open();
    this.#ticker = setInterval(() => this.#tick(), TICK_MS);
  }

  send(payload: Uint8Array, peer: number): void {
    this.#write({ kind: 'data', peer, payload });
  }

  sendMail(payload: Uint8Array): void {
    this.#write({ kind: 'mail', payload });
  }

  close(): void {
    this.#listener = undefined;
    clearInterval(this.#ticker);
    clearTimeout(this.#retry);
    this.#abandon();
  }

  #open(): void {
    const socket = this.#connect();
    this.#socket = socket;
    this.#silence = 0;
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      const frame = typeof data === 'string' ? undefined : decodeRelayFrame(new Uint8Array(data));
      if (frame) this.#receive(frame);
    };
    // An error is always followed by a close.
    socket.onerror = () => {};
    socket.onclose = () => this.#reconnect();
  }

  #receive(frame: RelayFrame): void {
    this.#silence = 0;
    if (frame.kind === 'data') this.#listener?.data(frame.payload, frame.peer);
    else if (frame.kind === 'mail') this.onMail?.(frame.payload);
    else if (frame.kind === 'joined') this.#listener?.joined(frame.peer);
    else if (frame.kind === 'left') this.#listener?.left(frame.peer);
    else if (frame.kind === 'welcome' && !this.#isUp) {
      this.#isUp = true;
      this.isFailing = false;
      this.hasCompany = frame.others.length > 0;
      this.#listener?.up(frame.peer);
      for (const other of frame.others) this.#listener?.joined(other);
    }
  }

  #write(frame: RelayFrame): void {
    const socket = this.#socket;
    if (!socket || !this.#isUp || socket.readyState !== socket.OPEN) return;
    if (socket.bufferedAmount < RELAY_LIMITS.backlogBytes) {
      socket.send(encodeRelayFrame(frame));
    }
  }

  #tick(): void {
    if (!this.#socket) return;
    // Only a connection that lasts earns a quick retry, so a relay that keeps dropping it is not hammered.
    if (this.#isUp) this.#retryMs = FIRST_RETRY_MS;
    this.#silence++;
    if (this.#silence > DEAD_AFTER_TICKS) this.#reconnect();
    else if (this.#silence >= PING_AFTER_TICKS) this.#write({ kind: 'ping' });
  }

  #reconnect(): void {
    const wasUp = this.#isUp;
    this.isFailing = !wasUp;
    this.#abandon();
    // The jitter spreads a restarted relay's returning clients.
    this.#retry = setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    if (wasUp) this.#listener?.down();
  }

  #abandon(): void {
    const socket = this.#socket;
    this.#socket = undefined;
    this.#isUp = false;
    if (!socket) return;
    this.onMail?.();
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
  }
}
