import { equalBytes } from '@noble/ciphers/utils.js';
import { bytesToHex, type Hex } from 'viem';
import type { Ed25519, Signer } from '../model/signing/ed25519.ts';
import type { Route } from '../model/transport.ts';
import { type Carrier, TICK_MS } from './carrier.ts';
import { MAX_MESSAGE_BYTES } from './chunks.ts';
import { PairCipher, type PairKeys } from './ciphers.ts';
import { Doorway } from './doorway.ts';
import { type ClosedReason, Handshaker, type Hello } from './handshake.ts';
import type { WebRtc } from './peer.ts';
import { Remote, type Surroundings } from './remote.ts';

/** A reload overlaps the visit before it, and a frozen tab may wake beside both. */
const MAX_VISITS_PER_KEY = 3;

const isLine = (route: Route): boolean => route === 'direct' || route === 'turn';

interface RoomParts {
  readonly secret: Uint8Array;
  readonly carrier: Carrier;
  readonly ed25519: Ed25519;
  /** The key that names this client in the room. */
  readonly signer: Signer;
  readonly rtc?: WebRtc;
}

interface RoomListener {
  /** `from` has proved that it holds that key. */
  message(bytes: Uint8Array, from: Hex): void;
  /** The peer is new, or is back and may have missed something. */
  arrived(key: Hex): void;
  /** A route has changed, or `isConnected`. */
  change(): void;
  /** Someone in the room says that the table takes nobody else. `from` is missing if it proved no key. */
  refused(reason: ClosedReason, from?: Hex): void;
}

/** The peers who hold one link, by their keys: a full mesh, with the carrier and each other to fall back on. */
export class Room {
  /** What a stranger is told once the seats are bound. */
  closedReason: ClosedReason = 'full';
  readonly #rtc?: WebRtc;
  readonly #listener: RoomListener;
  readonly #doorway: Doorway;
  readonly #surroundings: Surroundings;
  #ticker?: ReturnType<typeof setInterval>;
  /** The newest first. */
  #remotes: Remote[] = [];
  #bound?: ReadonlySet<Hex>;
  #expected: readonly Hex[] = [];
  /** One count for all peers, so that a nonce never repeats when a peer is forgotten and met again. */
  #count = 0;

  constructor({ secret, carrier, ed25519, signer, rtc }: RoomParts, listener: RoomListener) {
    this.#rtc = rtc;
    this.#listener = listener;
    this.#doorway = new Doorway(carrier, new Handshaker(ed25519, signer, secret), secret, {
      refusal: (key) => (this.#bound?.has(bytesToHex(key)) === false ? this.closedReason : undefined),
      count: () => this.#count,
      admitted: (socket, mine, theirs, keys) => this.#admit(socket, mine, theirs, keys),
      packet: (sealed, socket) => this.#at(socket)?.receive(sealed),
      left: (socket) => this.#detach(socket),
      refused: (reason, socket) => listener.refused(reason, this.#at(socket)?.key),
      change: () => listener.change(),
    });
    this.#surroundings = {
      carrierRoute: carrier.route,
      nextCount: () => ++this.#count,
      carry: (sealed, socket) => this.#doorway.send(sealed, socket),
      seated: () => this.#remotes.filter(({ isSeated }) => isSeated),
      find: (id) => this.#remotes.find((remote) => equalBytes(remote.id, id)),
      message: (bytes, { key }) => listener.message(bytes, key),
      routeMayHaveChanged: () => this.#reportRoutes(),
    };
  }

  get isConnected(): boolean {
    return this.#doorway.isUp;
  }

  open(): void {
    this.#doorway.open(this.#rtc !== undefined);
    this.#ticker = setInterval(() => {
      for (const remote of this.#remotes) remote.tick();
      this.#reportRoutes();
    }, TICK_MS);
  }

  /** The keys of the peers that can be reached. */
  peers(): Hex[] {
    return [...new Set(this.#remotes.filter(({ reported }) => reported !== 'gone').map(({ key }) => key))];
  }

  routeTo(key: Hex): Route {
    return (
      this.#remotes.find((remote) => remote.key === key && remote.reported !== 'gone')?.reported ?? 'gone'
    );
  }

  /** Never throws. A message that is too large, or whose peer is away, is dropped. */
  send(message: Uint8Array, key: Hex): void {
    if (message.length > MAX_MESSAGE_BYTES) return;
    for (const remote of this.#remotes) if (remote.key === key) remote.send(message);
  }

  /** Takes large messages from these keys, before the seats are bound. */
  expect(keys: readonly Hex[]): void {
    this.#expected = keys;
    for (const remote of this.#remotes) remote.expect(keys.includes(remote.key));
  }

  /** From now on only these keys are let in, and they are dialled directly. */
  bind(keys: readonly Hex[]): void {
    this.#bound = new Set(keys);
    for (const remote of this.#remotes) {
      if (keys.includes(remote.key)) remote.seat();
      else {
        if (remote.socket !== undefined) this.#doorway.turnAway(remote.socket, this.closedReason);
        this.#drop(remote);
      }
    }
  }

  close(): void {
    clearInterval(this.#ticker);
    this.#doorway.close();
    for (const remote of this.#remotes) this.#drop(remote);
  }

  #at(socket: number): Remote | undefined {
    return this.#remotes.find((remote) => remote.socket === socket);
  }

  #admit(socket: number, mine: Hello, theirs: Hello, keys: PairKeys): void {
    const key = bytesToHex(theirs.key);
    const visits = this.#remotes.filter((remote) => remote.key === key);
    let remote = visits.find(({ id }) => equalBytes(id, theirs.ephemeral));
    if (!remote) {
      for (const old of visits.slice(MAX_VISITS_PER_KEY - 1)) this.#drop(old);
      remote = new Remote(key, theirs.ephemeral, new PairCipher(keys), this.#surroundings);
      if (this.#rtc && theirs.webrtc) remote.allowWebRtc(this.#rtc, bytesToHex(mine.key) < key);
      this.#remotes = [remote, ...this.#remotes];
    } else if (remote.route === this.#surroundings.carrierRoute) {
      // What went to its old socket is lost.
      remote.reported = 'gone';
    }
    remote.attach(socket);
    if (this.#bound) remote.seat();
    else remote.expect(this.#expected.includes(key));
    this.#reportRoutes();
  }

  #detach(socket: number): void {
    const remote = this.#at(socket);
    if (remote) remote.socket = undefined;
    this.#reportRoutes();
  }

  #drop(remote: Remote): void {
    this.#remotes = this.#remotes.filter((other) => other !== remote);
    remote.close();
  }

  /** A seat's only visit is kept even when it is gone: its line may wake while the relay is down. */
  #dropDeparted(): void {
    for (const remote of this.#remotes) {
      const isAway = remote.reported === 'gone' && remote.socket === undefined;
      if (isAway && (!remote.isSeated || this.routeTo(remote.key) !== 'gone')) this.#drop(remote);
    }
  }

  #reportRoutes(): void {
    const changed = this.#remotes.filter(({ route, reported }) => route !== reported);
    // What went down a line that has since failed is lost, as if the peer had been away.
    const arrivals = changed.filter(
      ({ reported, route }) => reported === 'gone' || (isLine(reported) && route === 'relay'),
    );
    for (const remote of changed) remote.reported = remote.route;
    this.#dropDeparted();
    for (const { key } of arrivals) this.#listener.arrived(key);
    if (changed.length > 0) this.#listener.change();
  }
}
