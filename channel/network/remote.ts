import { concatBytes } from '@noble/hashes/utils.js';
import type { Hex } from 'viem';
import type { Route } from '../model/transport.ts';
import { prefixed } from '../wire/packets.ts';
import { Allowance } from './allowance.ts';
import type { Carrier } from './carrier.ts';
import { Assembler, CHUNK_BYTES, splitMessage } from './chunks.ts';
import type { PairCipher } from './ciphers.ts';
import { Dialler } from './dialler.ts';
import type { WebRtc } from './peer.ts';
import { Silence } from './silence.ts';

/** The first byte of a frame. */
const PING = 0;
const PONG = 1;
const SIGNAL = 2;
const MESSAGE = 3;
const CHUNK = 4;
/** Followed by the id of the receiver or the sender, and a packet that is sealed between those two. */
const PLEASE_FORWARD = 5;
const FORWARDED = 6;
const ID_BYTES = 32;

/** A frame costs its size, and this much more. */
const FRAME_COST = 2048;
const SEAT_RATE = { perSecond: 4 * 1024 * 1024, burst: 32 * 1024 * 1024 };
/** Well below a seat's rate, so that what this client passes on can't use up its own allowance at the receiver. */
const FORWARD_RATE = { perSecond: 1024 * 1024, burst: 8 * 1024 * 1024 };
const STRANGER_RATE = { perSecond: 32 * 1024, burst: 512 * 1024 };

/** What a remote needs from its room. */
export interface Surroundings {
  readonly carrierRoute: Carrier['route'];
  /** Grows with every call. */
  nextCount(): number;
  carry(sealed: Uint8Array, socket: number): void;
  /** The remotes that hold seats. */
  seated(): Remote[];
  find(id: Uint8Array): Remote | undefined;
  message(bytes: Uint8Array, from: Remote): void;
  routeMayHaveChanged(): void;
}

/** A frame travels by the direct line, by the carrier, or through a third seat. */
type Path = 'line' | 'carrier' | Remote;

/** One visit of one peer to the room, with every way to reach it. A reload makes a new one. */
export class Remote {
  readonly key: Hex;
  /** The peer's ephemeral key. */
  readonly id: Uint8Array;
  socket?: number;
  isSeated = false;
  /** The route as the room last reported it. */
  reported: Route = 'gone';
  readonly #cipher: PairCipher;
  readonly #room: Surroundings;
  readonly #assembler = new Assembler();
  readonly #silence = { line: new Silence(), carrier: new Silence(), forwarded: new Silence(Infinity) };
  readonly #forwarding = new Allowance(FORWARD_RATE);
  #allowance = new Allowance(STRANGER_RATE);
  #mayChunk = false;
  #dialler?: Dialler;
  #via?: Remote;
  #serial = 0;

  constructor(key: Hex, id: Uint8Array, cipher: PairCipher, room: Surroundings) {
    this.key = key;
    this.id = id;
    this.#cipher = cipher;
    this.#room = room;
  }

  get route(): Route {
    const path = this.#path();
    if (path === 'line') return this.#dialler?.line?.route ?? 'gone';
    if (path === 'carrier') return this.#room.carrierRoute;
    return path ? 'forwarded' : 'gone';
  }

  allowWebRtc(rtc: WebRtc, makesOffers: boolean): void {
    this.#dialler = new Dialler(rtc, makesOffers, {
      signal: (bytes) => this.#write(prefixed(SIGNAL, bytes), this.#indirectPath() ?? 'carrier'),
      // DTLS already protects the line, and its fingerprints came by the pair's cipher.
      data: (frame) => {
        if (this.#afford(frame)) this.#read(frame, 'line');
      },
      change: () => {
        this.#silence.line.end();
        this.#room.routeMayHaveChanged();
      },
    });
  }

  attach(socket: number): void {
    this.socket = socket;
    this.#silence.carrier.end();
  }

  /** Lets a peer that has a place in the lobby send as much as a seat. */
  expect(isExpected: boolean): void {
    if (isExpected === this.#mayChunk) return;
    this.#mayChunk = isExpected;
    this.#allowance = new Allowance(isExpected ? SEAT_RATE : STRANGER_RATE);
  }

  seat(): void {
    if (this.isSeated) return;
    this.isSeated = true;
    this.expect(true);
    this.#dialler?.start();
  }

  send(message: Uint8Array): void {
    // A peer that seems gone may only be busy.
    const path = this.#path() ?? (this.socket === undefined ? 'line' : 'carrier');
    if (message.length <= CHUNK_BYTES) this.#write(prefixed(MESSAGE, message), path);
    else for (const chunk of splitMessage(message, this.#serial++)) this.#write(prefixed(CHUNK, chunk), path);
  }

  /** Takes a packet from the carrier. */
  receive(sealed: Uint8Array): void {
    const frame = this.#afford(sealed) && this.#cipher.open(sealed);
    if (frame) this.#read(frame, 'carrier');
  }

  tick(): void {
    const { line, carrier, forwarded } = this.#silence;
    line.tick();
    forwarded.tick();
    const isLineHeard = this.#isLineHeard();
    // The carrier is not probed beside a good line, so it takes over with the line's silence.
    if (isLineHeard) carrier.follow(line);
    else carrier.tick();
    for (const path of this.#pathsToPing()) this.#write(Uint8Array.of(PING), path);
    const isCarrierHeard = this.socket !== undefined && carrier.isAnswering;
    this.#dialler?.tick(isLineHeard, isCarrierHeard || forwarded.isAnswering);
  }

  close(): void {
    this.socket = undefined;
    this.#via = undefined;
    this.#dialler?.close();
  }

  #isLineHeard(): boolean {
    return this.#dialler?.line?.route !== undefined && !this.#silence.line.isDoubtful;
  }

  /** Each path is probed only once those before it are in doubt: the line, the carrier, and then the other seats. */
  #pathsToPing(): Path[] {
    const { line, carrier } = this.#silence;
    const paths: Path[] = line.needsPing ? ['line'] : [];
    if (this.#isLineHeard()) return paths;
    if (carrier.needsPing) paths.push('carrier');
    if (this.isSeated && (this.socket === undefined || carrier.isDoubtful))
      paths.push(...this.#room.seated().filter(({ key }) => key !== this.key));
    return paths;
  }

  #carrierPath(): Path | undefined {
    return this.socket !== undefined && !this.#silence.carrier.isGone ? 'carrier' : undefined;
  }

  /** A path that needs no third seat. */
  #ownPath(): Path | undefined {
    return this.#isLineHeard() ? 'line' : this.#carrierPath();
  }

  #indirectPath(): Path | undefined {
    const via = this.#via;
    const isForwarded = via && !this.#silence.forwarded.isDoubtful && via.#ownPath();
    return this.#carrierPath() ?? (isForwarded ? via : undefined);
  }

  #path(): Path | undefined {
    return this.#isLineHeard() ? 'line' : this.#indirectPath();
  }

  #afford(bytes: Uint8Array): boolean {
    return this.#allowance.take(FRAME_COST + bytes.length);
  }

  #write(frame: Uint8Array, path: Path): void {
    if (path === 'line') {
      if (this.#dialler?.line?.route) this.#dialler.line.send(frame);
    } else if (path !== 'carrier') path.#pass(PLEASE_FORWARD, this, this.#seal(frame));
    else if (this.socket !== undefined) this.#room.carry(this.#seal(frame), this.socket);
  }

  #seal(frame: Uint8Array): Uint8Array {
    return this.#cipher.seal(frame, this.#room.nextCount());
  }

  /** A packet takes one detour at most, so none can circle. */
  #pass(kind: number, other: Remote, sealed: Uint8Array): void {
    const path = this.#ownPath();
    if (path) this.#write(concatBytes(Uint8Array.of(kind), other.id, sealed), path);
  }

  #read(frame: Uint8Array, path: Path): void {
    this.#hear(path);
    const kind = frame[0];
    const body = frame.subarray(1);
    if (kind === MESSAGE) this.#room.message(body, this);
    else if (kind === PING) this.#write(Uint8Array.of(PONG), path);
    else if (kind === SIGNAL) this.#dialler?.receive(body);
    else if (kind === CHUNK && this.#mayChunk) {
      const message = this.#assembler.add(body);
      if (message) this.#room.message(message, this);
    } else if ((kind === PLEASE_FORWARD || kind === FORWARDED) && this.isSeated && typeof path === 'string')
      this.#forward(kind, body);
  }

  /** Takes a packet that this peer has brought from another, or passes one on for it. */
  #forward(kind: number, body: Uint8Array): void {
    const other = this.#room.find(body.subarray(0, ID_BYTES));
    const sealed = body.subarray(ID_BYTES);
    if (!other?.isSeated || other === this || sealed.length > 2 * CHUNK_BYTES) return;
    if (kind === FORWARDED) other.#receiveThrough(this, sealed);
    else if (this.#forwarding.take(FRAME_COST + sealed.length)) other.#pass(FORWARDED, this, sealed);
  }

  /** The third seat has paid for the packet, so its junk does not use up this peer's allowance. */
  #receiveThrough(third: Remote, sealed: Uint8Array): void {
    const frame = this.#cipher.open(sealed);
    if (frame) this.#read(frame, third);
  }

  #hear(path: Path): void {
    if (typeof path === 'string') this.#silence[path].end();
    else {
      this.#silence.forwarded.end();
      this.#via = path;
    }
    if (this.route !== this.reported) this.#room.routeMayHaveChanged();
  }
}
