import { equalBytes } from '@noble/ciphers/utils.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { encodeCbor } from '../wire/cbor.ts';
import { readMessage } from '../wire/packets.ts';
import { Allowance } from './allowance.ts';
import { Backlog } from './backlog.ts';
import type { Carrier } from './carrier.ts';
import { type PairKeys, SharedCipher } from './ciphers.ts';
import {
  type ClosedReason,
  type Greeting,
  greetingSchema,
  type Handshaker,
  type Hello,
  type Side,
} from './handshake.ts';
import { RELAY_LIMITS } from './relay-protocol.ts';

/** A packet is the version, one of these, and the ciphertext. */
const PACKET_VERSION = 1;
const GREETING = 0;
const SEALED = 1;

const MAX_GREETING_BYTES = 512;
const GREETING_RATE = { perSecond: 0.1, burst: 8 };
/** Packets that may overtake the check of a proof. */
const MAX_WAITING = 64;

interface DoorwayListener {
  /** Why this key may not come in, if so. */
  refusal(key: Uint8Array): ClosedReason | undefined;
  /** How many packets the room has sealed. */
  count(): number;
  admitted(socket: number, mine: Hello, theirs: Hello, keys: PairKeys): void;
  /** Only from an admitted socket. */
  packet(sealed: Uint8Array, socket: number): void;
  left(socket: number): void;
  refused(reason: ClosedReason, socket: number): void;
  /** `isUp` has changed. */
  change(): void;
}

interface Caller {
  readonly socket: number;
  readonly mine: Side;
  readonly greetings: Allowance;
  theirs?: Side;
  /** This side's proof has been sent. */
  answered?: Promise<void>;
  stage: 'greeting' | 'checking' | 'admitted' | 'refused';
  readonly waiting: Backlog<Uint8Array>;
}

/** Runs one handshake with each socket of a carrier, and lets through the packets of those that pass. */
export class Doorway {
  readonly #carrier: Carrier;
  readonly #handshaker: Handshaker;
  readonly #cipher: SharedCipher;
  readonly #listener: DoorwayListener;
  readonly #callers = new Map<number, Caller>();
  #socket?: number;

  constructor(carrier: Carrier, handshaker: Handshaker, secret: Uint8Array, listener: DoorwayListener) {
    this.#carrier = carrier;
    this.#handshaker = handshaker;
    this.#cipher = new SharedCipher(secret);
    this.#listener = listener;
  }

  get isUp(): boolean {
    return this.#socket !== undefined;
  }

  open(webrtc: boolean): void {
    this.#carrier.start({
      up: (socket) => {
        this.#socket = socket;
        this.#listener.change();
      },
      down: () => {
        this.#socket = undefined;
        for (const socket of [...this.#callers.keys()]) this.#forget(socket);
        this.#listener.change();
      },
      joined: (socket) => this.#welcome(socket, webrtc),
      left: (socket) => this.#forget(socket),
      data: (bytes, socket) => this.#receive(bytes, this.#callers.get(socket)),
    });
  }

  send(sealed: Uint8Array, socket: number): void {
    this.#carrier.send(concatBytes(Uint8Array.of(PACKET_VERSION, SEALED), sealed), socket);
  }

  /** From here on, the socket's packets cost no cryptography. */
  turnAway(socket: number, reason: ClosedReason): void {
    const caller = this.#callers.get(socket);
    if (caller) caller.stage = 'refused';
    this.#greet({ type: 'closed', reason }, socket);
  }

  close(): void {
    this.#callers.clear();
    this.#carrier.close();
  }

  #greet(greeting: Greeting, socket: number): void {
    const sealed = this.#cipher.seal(encodeCbor(greeting));
    this.#carrier.send(concatBytes(Uint8Array.of(PACKET_VERSION, GREETING), sealed), socket);
  }

  #welcome(socket: number, webrtc: boolean): void {
    if (this.#socket === undefined || this.#callers.size >= RELAY_LIMITS.socketsPerRoom) return;
    const mine = { hello: this.#handshaker.hello(webrtc), socket: this.#socket };
    const greetings = new Allowance(GREETING_RATE);
    this.#callers.set(socket, {
      socket,
      mine,
      greetings,
      stage: 'greeting',
      waiting: new Backlog(MAX_WAITING),
    });
    this.#greet(mine.hello, socket);
  }

  #forget(socket: number): void {
    if (this.#callers.delete(socket)) this.#listener.left(socket);
  }

  #receive(bytes: Uint8Array, caller?: Caller): void {
    if (!caller || caller.stage === 'refused' || bytes[0] !== PACKET_VERSION) return;
    const body = bytes.subarray(2);
    if (bytes[1] === SEALED) {
      if (caller.stage === 'admitted') this.#listener.packet(body, caller.socket);
      else if (caller.stage === 'checking') caller.waiting.keep(body);
    } else if (bytes[1] === GREETING && body.length <= MAX_GREETING_BYTES && caller.greetings.take(1)) {
      const plain = this.#cipher.open(body);
      const greeting = plain && readMessage(plain, greetingSchema);
      if (greeting) void this.#answer(caller, greeting);
    }
  }

  async #answer(caller: Caller, greeting: Greeting): Promise<void> {
    const { socket, mine, theirs } = caller;
    if (greeting.type === 'closed') this.#listener.refused(greeting.reason, socket);
    else if (greeting.type === 'hello' && !theirs && !equalBytes(greeting.key, mine.hello.key)) {
      const refusal = this.#listener.refusal(greeting.key);
      if (refusal) return this.turnAway(socket, refusal);
      caller.theirs = { hello: greeting, socket };
      const proof = this.#handshaker.prove(mine, caller.theirs, this.#listener.count());
      caller.answered = proof.then((signed) => this.#greet(signed, socket));
    } else if (greeting.type === 'proof' && theirs && caller.stage === 'greeting') {
      caller.stage = 'checking';
      const [keys] = await Promise.all([this.#handshaker.check(mine, theirs, greeting), caller.answered]);
      if (this.#callers.get(socket) !== caller) return;
      // The seats may have been bound while the proof was being checked.
      const refusal = this.#listener.refusal(theirs.hello.key);
      if (refusal) return this.turnAway(socket, refusal);
      caller.stage = keys ? 'admitted' : 'refused';
      const waiting = caller.waiting.drain();
      if (!keys) return;
      this.#listener.admitted(socket, mine.hello, theirs.hello, keys);
      for (const sealed of waiting) this.#listener.packet(sealed, socket);
    }
  }
}
