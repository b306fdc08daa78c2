import { equalBytes } from '@noble/ciphers/utils.js';
import { ClientError } from '../client/errors.ts';
import type { Carrier, CarrierListener } from './carrier.ts';
import { formatPasted, type Pasted } from './pasted-text.ts';
import { PeerLink, type WebRtc } from './peer.ts';

const SOCKETS = { host: 1, guest: 2 };

/** One WebRTC connection, whose offer and answer the two players pass to each other by hand. */
export class PastedCarrier implements Carrier {
  readonly route = 'direct';
  /** What to send to the other player, while there is no connection. */
  text?: string;
  readonly #rtc: WebRtc;
  readonly #secret: Uint8Array;
  readonly #role: keyof typeof SOCKETS;
  readonly #onText: () => void;
  #listener?: CarrierListener;
  #link?: PeerLink;
  #isUp = false;

  constructor(rtc: WebRtc, secret: Uint8Array, role: keyof typeof SOCKETS, onText: () => void) {
    this.#rtc = rtc;
    this.#secret = secret;
    this.#role = role;
    this.#onText = onText;
  }

  start(listener: CarrierListener): void {
    this.#listener = listener;
    if (this.#role === 'host') this.#dial();
  }

  /** A guest takes an invitation, and a host the reply to its latest one. */
  take({ secret, signal }: Pasted): void {
    if (!equalBytes(secret, this.#secret)) {
      throw new ClientError(
        'usage',
        "That text belongs to another game. Ask for the reply to this game's invitation.",
      );
    }
    if (this.#role === 'guest') this.#dial();
    if (!this.#isUp) this.#link?.signal(signal);
  }

  send(bytes: Uint8Array): void {
    if (this.#isUp) this.#link?.send(bytes);
  }

  close(): void {
    this.#listener = undefined;
    this.#hangUp();
  }

  #dial(): void {
    this.#hangUp();
    const isHost = this.#role === 'host';
    const other = isHost ? SOCKETS.guest : SOCKETS.host;
    const link: PeerLink = new PeerLink(
      this.#rtc,
      { initiator: isHost, trickle: false },
      {
        signal: (signal) => this.#show(formatPasted({ version: 1, secret: this.#secret, signal })),
        data: (bytes) => this.#listener?.data(bytes, other),
        change: () => {
          if (link !== this.#link || (link.route && this.#isUp)) return;
          if (link.route) {
            this.#isUp = true;
            this.#show(undefined);
            this.#listener?.up(SOCKETS[this.#role]);
            this.#listener?.joined(other);
          } else if (isHost && (this.#isUp || this.text)) this.#dial();
          else this.#hangUp();
        },
      },
    );
    this.#link = link;
  }

  #hangUp(): void {
    this.#link?.close();
    this.#link = undefined;
    this.#show(undefined);
    if (!this.#isUp) return;
    this.#isUp = false;
    this.#listener?.down();
  }

  #show(text: string | undefined): void {
    this.text = text;
    if (this.#listener) this.#onText();
  }
}
