import type { Ed25519 } from '../model/signing/ed25519.ts';
import type { TimeLeft } from '../model/time-control.ts';
import { Allowance } from '../network/allowance.ts';
import type { Carrier } from '../network/carrier.ts';
import { SharedCipher } from '../network/ciphers.ts';
import { EVERYONE, RELAY_LIMITS } from '../network/relay-protocol.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { Session } from '../session/session.ts';
import { isPublic } from '../transcript/public-entries.ts';
import { encodeCbor } from '../wire/cbor.ts';
import { prefixed } from '../wire/packets.ts';
import { clockNews, FOLLOW, NEWS, type News, sourceDigest, UNFOLLOW } from './watch-messages.ts';

/** Spectators are served from a timer, never on a move's path, and only so much each time. */
const SERVE_MS = 100;
const SERVE_BYTES = 32 * 1024;
const BATCH_ENTRIES = 128;
const TURN_EVERY_SERVES = 20;
/** Past this, in bytes with a charge for each event, the player leaves the watch room for a while. */
const INCOMING_RATE = { perSecond: 32 * 1024, burst: 512 * 1024 };
const EVENT_COST = 512;
const PAUSE_MS = 30_000;

interface SourceParts {
  readonly secret: Uint8Array;
  readonly salt: Uint8Array;
  readonly session: Session;
  readonly ed25519: Ed25519;
  connect(): Carrier;
}

const fingerprint = (entry: LogEntry): string => encodeCbor(entry).join();

/** Serves one seat's log, without chat, and its table's clocks to the spectators that follow it. */
export class WatchSource {
  /** In a game with a clock: what the table shows. */
  times?: readonly TimeLeft[];
  readonly #parts: SourceParts;
  readonly #cipher: SharedCipher;
  readonly #incoming = new Allowance(INCOMING_RATE);
  /** By socket, how many entries it has. The one served longest ago comes first. */
  readonly #followers = new Map<number, number>();
  readonly #server = setInterval(() => this.#serve(), SERVE_MS);
  readonly #stopListening: () => void;
  #carrier?: Carrier;
  #pause?: ReturnType<typeof setTimeout>;
  #offer?: Uint8Array;
  /** Read when the first spectator asks. */
  #log?: LogEntry[];
  /** Set while the log is being read. */
  #meanwhile?: LogEntry[];
  /** The times that every follower has been told. */
  #toldTimes?: string;
  #serves = 0;

  constructor(parts: SourceParts) {
    this.#parts = parts;
    this.#cipher = new SharedCipher(parts.secret);
    this.#stopListening = parts.session.on('entry', (entry) => {
      this.#meanwhile?.push(entry);
      if (isPublic(entry)) this.#log?.push(entry);
    });
    this.#connect();
  }

  close(): void {
    this.#serve();
    clearInterval(this.#server);
    clearTimeout(this.#pause);
    this.#stopListening();
    this.#carrier?.close();
  }

  #connect(): void {
    this.#carrier = this.#parts.connect();
    this.#carrier.start({
      up: (socket) => void this.#announce(socket),
      down: () => this.#forgetAll(),
      joined: (socket) => this.#afford(0) && this.#offer && this.#carrier?.send(this.#offer, socket),
      left: (socket) => this.#followers.delete(socket),
      data: (packet, socket) => {
        if (!this.#afford(packet.length)) return;
        if (packet[0] === UNFOLLOW) this.#followers.delete(socket);
        if (packet[0] === FOLLOW && this.#followers.size < RELAY_LIMITS.socketsPerRoom) {
          this.#followers.set(socket, 0);
          this.#toldTimes = undefined;
        }
      },
    });
  }

  #forgetAll(): void {
    this.#offer = undefined;
    this.#followers.clear();
  }

  #afford(bytes: number): boolean {
    if (!this.#carrier) return false;
    if (this.#incoming.take(EVENT_COST + bytes)) return true;
    this.#carrier.close();
    this.#carrier = undefined;
    this.#forgetAll();
    this.#pause = setTimeout(() => this.#connect(), PAUSE_MS);
    return false;
  }

  #pack(news: News): Uint8Array {
    return prefixed(NEWS, this.#cipher.seal(encodeCbor(news)));
  }

  async #announce(socket: number): Promise<void> {
    const { secret, salt, session, ed25519 } = this.#parts;
    const { terms, seat, identity } = session.record;
    const signature = await (await ed25519.signer(identity.key)).sign(sourceDigest(secret, socket));
    this.#offer = this.#pack({ type: 'source', terms, salt, seat, signature });
    this.#carrier?.send(this.#offer, EVERYONE);
  }

  /** An entry that arrives during the read may be in it too. Then it is one of the read's last. */
  async #readLog(): Promise<void> {
    const meanwhile: LogEntry[] = [];
    this.#meanwhile = meanwhile;
    const read = await this.#parts.session.log().catch(() => undefined);
    // An entry's event follows its write within the same task.
    await new Promise((resolve) => setTimeout(resolve));
    this.#meanwhile = undefined;
    if (!read) return;
    const tail = read.slice(Math.max(0, read.length - meanwhile.length)).map(fingerprint);
    this.#log = [...read, ...meanwhile.filter((entry) => !tail.includes(fingerprint(entry)))].filter(
      isPublic,
    );
  }

  #batch(log: LogEntry[], from: number, count = BATCH_ENTRIES): { packet: Uint8Array; end: number } {
    const entries = log.slice(from, from + count);
    const end = from + entries.length;
    const packet = this.#pack({ type: 'entries', from, entries, isLast: end === log.length });
    return packet.length > SERVE_BYTES && count > 1 ? this.#batch(log, from, count / 2) : { packet, end };
  }

  #tellTimes(): void {
    const told = JSON.stringify(this.times);
    if (!this.times || this.#followers.size === 0 || told === this.#toldTimes) return;
    this.#toldTimes = told;
    this.#carrier?.send(this.#pack(clockNews(this.times, Date.now())), EVERYONE);
  }

  #serve(): void {
    this.#tellTimes();
    if (++this.#serves % TURN_EVERY_SERVES === 0) {
      this.#carrier?.send(this.#pack({ type: 'turn', turn: this.#parts.session.view.turn }), EVERYONE);
    }
    if (this.#followers.size > 0 && !this.#log && !this.#meanwhile) void this.#readLog();
    const log = this.#log ?? [];
    const batches = new Map<number, { packet: Uint8Array; end: number }>();
    let budget = SERVE_BYTES;
    for (const [socket, from] of [...this.#followers]) {
      if (from >= log.length || budget <= 0) continue;
      const batch = batches.get(from) ?? this.#batch(log, from);
      batches.set(from, batch);
      budget -= batch.packet.length;
      this.#carrier?.send(batch.packet, socket);
      this.#followers.delete(socket);
      this.#followers.set(socket, batch.end);
    }
  }
}
