import * as v from 'valibot';
import * as field from '../model/fields.ts';
import { encodeCbor } from '../wire/cbor.ts';
import { readMessage } from '../wire/packets.ts';
import { Allowance } from './allowance.ts';
import { PeerLine, signalSchema, type WebRtc } from './peer.ts';

const FIRST_RETRY_TICKS = 8;
const LAST_RETRY_TICKS = 30;
const ROUTE_CHECK_TICKS = 5;
/** Browsers allow a page only some hundreds of connections, and free them late. */
const ATTEMPT_RATE = { perSecond: 0.2, burst: 8 };

/** With no signal, it asks the other end to make an offer. */
const messageSchema = v.object({ attempt: field.counter, signal: v.optional(signalSchema) });

interface DiallerListener {
  /** Sends bytes to the other end's dialler, by a route that needs no line. */
  signal(bytes: Uint8Array): void;
  data(bytes: Uint8Array): void;
  change(): void;
}

/** Keeps trying for a direct line to one peer. One end makes the offers, whenever the other asks for one. */
export class Dialler {
  line?: PeerLine;
  readonly #rtc: WebRtc;
  readonly #makesOffers: boolean;
  readonly #listener: DiallerListener;
  readonly #attempts = new Allowance(ATTEMPT_RATE);
  #isStarted = false;
  #isAsked = false;
  #attempt = 0;
  #ticks = 0;
  #retryTicks = FIRST_RETRY_TICKS;
  #ticksToRetry = 0;

  constructor(rtc: WebRtc, makesOffers: boolean, listener: DiallerListener) {
    this.#rtc = rtc;
    this.#makesOffers = makesOffers;
    this.#listener = listener;
  }

  /** Until this is called, the peer learns no address of this machine. */
  start(): void {
    if (this.#isStarted) return;
    this.#isStarted = true;
    if (!this.#makesOffers) this.#ask();
    else if (this.#isAsked) this.#dial(this.#attempt + 1);
  }

  receive(bytes: Uint8Array): void {
    const message = readMessage(bytes, messageSchema);
    if (!message) return;
    const { attempt, signal } = message;
    if (!signal) this.#isAsked = true;
    if (!this.#isStarted) return;
    if (!signal) {
      if (this.#makesOffers) this.#dial(this.#attempt + 1);
      return;
    }
    if (!this.#makesOffers && signal.type === 'offer') this.#dial(attempt);
    if (attempt === this.#attempt) this.line?.signal(signal);
  }

  /** A silent line is replaced only while the peer answers another way: otherwise it is the only hope. */
  tick(isLineHeard: boolean, isPeerHeard: boolean): void {
    if (isLineHeard) {
      this.#retryTicks = FIRST_RETRY_TICKS;
      this.#ticksToRetry = 2;
      if (++this.#ticks % ROUTE_CHECK_TICKS === 0 && this.#rtc.iceServers.length > 0) this.line?.checkRoute();
    } else if (this.#isStarted && !this.#makesOffers && isPeerHeard && --this.#ticksToRetry <= 0) this.#ask();
  }

  close(): void {
    this.#isStarted = false;
    this.line?.close();
    this.line = undefined;
  }

  #ask(): void {
    this.#ticksToRetry = this.#retryTicks;
    this.#retryTicks = Math.min(2 * this.#retryTicks, LAST_RETRY_TICKS);
    this.#listener.signal(encodeCbor({ attempt: 0 }));
  }

  #dial(attempt: number): void {
    if (!this.#attempts.take(1)) return;
    this.line?.close();
    this.line = undefined;
    this.#attempt = attempt;
    try {
      this.line = new PeerLine(
        this.#rtc,
        { initiator: this.#makesOffers },
        {
          signal: (signal) => this.#listener.signal(encodeCbor({ attempt, signal })),
          data: (bytes) => this.#listener.data(bytes),
          change: () => this.#listener.change(),
        },
      );
    } catch {
      // WebRTC is switched off in this browser, so the relay carries the game.
      this.close();
    }
  }
}
