import { equalBytes } from '@noble/ciphers/utils.js';
import { ClientError } from '../model/client-error.ts';
import type { Carrier, CarrierListener } from './carrier.ts';
import { formatPasted, type Pasted } from './pasted-text.ts';
import { PeerLine, type WebRtc } from './peer.ts';

const SOCKETS = { host: 1, guest: 2 };
/** With no address that it can resolve, ICE neither succeeds nor fails. */
const CONNECT_TIMEOUT_MS = 10_000;

/** `connecting`: the host has taken a reply. `failed`: that led nowhere. `lost`: a connection has ended. */
export type Pairing = 'connecting' | 'failed' | 'lost';

/** One WebRTC connection, whose offer and answer the two players pass to each other by hand. */
export class PastedCarrier implements Carrier {
  readonly route = 'direct';
  /** What to send to the other player, while there is no connection. */
  text?: string;
  pairing?: Pairing;
  readonly #rtc: WebRtc;
  readonly #secret: Uint8Array;
  readonly #role: keyof typeof SOCKETS;
  readonly #onChange: () => void;
  #listener?: CarrierListener;
  #line?: PeerLine;
  #isUp = false;
  #timeout?: ReturnType<typeof setTimeout>;

  constructor(rtc: WebRtc, secret: Uint8Array, role: keyof typeof SOCKETS, onChange: () => void) {
    this.#rtc = rtc;
    this.#secret = secret;
    this.#role = role;
    this.#onChange = onChange;
  }

  start(listener: CarrierListener): void {
    this.#listener = listener;
    if (this.#role === 'host') this.#dial();
    // After a reload a guest has no invitation, until it is given a new one.
    else if (!this.#line) this.#giveUp('lost');
  }

  /** A guest takes an invitation, and a host the reply to its latest one. */
  take({ secret, signal }: Pasted): void {
    if (!equalBytes(secret, this.#secret)) {
      throw new ClientError(
        'usage',
        "That text belongs to another game. Ask for the reply to this game's invitation.",
      );
    }
    if (this.#role === 'guest') {
      this.pairing = undefined;
      this.#dial();
    } else if (this.#isUp || this.pairing === 'connecting') return;
    else {
      this.pairing = 'connecting';
      this.#timeout = setTimeout(() => this.#line?.close(), CONNECT_TIMEOUT_MS);
      this.#onChange();
    }
    this.#line?.signal(signal);
  }

  send(bytes: Uint8Array): void {
    if (this.#isUp) this.#line?.send(bytes);
  }

  close(): void {
    this.#listener = undefined;
    this.#hangUp();
  }

  #dial(): void {
    this.#hangUp();
    const isHost = this.#role === 'host';
    const other = isHost ? SOCKETS.guest : SOCKETS.host;
    const line: PeerLine = new PeerLine(
      this.#rtc,
      { initiator: isHost, trickle: false },
      {
        signal: (signal) => this.#show(formatPasted({ version: 1, secret: this.#secret, signal })),
        data: (bytes) => this.#listener?.data(bytes, other),
        change: () => {
          if (line !== this.#line || (line.route && this.#isUp)) return;
          if (line.route) {
            clearTimeout(this.#timeout);
            this.#isUp = true;
            this.pairing = undefined;
            this.#show(undefined);
            this.#listener?.up(SOCKETS[this.#role]);
            this.#listener?.joined(other);
          } else this.#giveUp(this.#isUp ? 'lost' : 'failed');
        },
      },
    );
    line.outwaitFailure();
    this.#line = line;
  }

  /** The host shows a new invitation, unless it could not even make the last one. */
  #giveUp(pairing: Pairing): void {
    this.pairing = pairing;
    if (this.#role === 'host' && (this.#isUp || this.text)) this.#dial();
    else this.#hangUp();
  }

  #hangUp(): void {
    clearTimeout(this.#timeout);
    this.#line?.close();
    this.#line = undefined;
    this.#show(undefined);
    if (!this.#isUp) return;
    this.#isUp = false;
    this.#listener?.down();
  }

  #show(text: string | undefined): void {
    this.text = text;
    if (this.#listener) this.#onChange();
  }
}
