import { equalBytes } from '@noble/ciphers/utils.js';
import { hexToBytes } from 'viem';
import type { Position } from '../../src/index.ts';
import type { ChainRecord } from '../model/chain-port.ts';
import { asClientError, ClientError } from '../model/client-error.ts';
import { channelId } from '../model/digests.ts';
import { Observed } from '../model/observed.ts';
import { createQueue } from '../model/queue.ts';
import { linkSecret } from '../model/share-link.ts';
import type { Ed25519 } from '../model/signing/ed25519.ts';
import { isSoundKey } from '../model/signing/ed25519.ts';
import type { Standing } from '../model/standing.ts';
import type { Terms } from '../model/terms.ts';
import type { TimeLeft } from '../model/time-control.ts';
import type { Carrier } from '../network/carrier.ts';
import { SharedCipher } from '../network/ciphers.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { VerifierParts } from '../transcript/verifier.ts';
import { FollowedLog } from './followed-log.ts';
import { FOLLOW, type News, readNews, sourceDigest, timesIn, UNFOLLOW } from './watch-messages.ts';

const MAX_WAITING_BYTES = 8 * 1024 * 1024;
/** How long the followed player may bring no step while a later turn is announced. */
const STALL_MS = 5000;

export interface SpectatorState {
  /** `watching` needs a player online; `searching` keeps what was seen so far. */
  readonly phase: 'searching' | 'watching' | 'stopped';
  readonly terms?: Terms;
  /** Verified entries, in order, with no chat. */
  readonly entries: readonly LogEntry[];
  /** The latest verified state. */
  readonly position?: Position;
  readonly standing?: Standing;
  /** In a game with a clock: by seat, what it shows, on the word of the player who is followed. */
  readonly times?: readonly TimeLeft[];
  readonly error?: ClientError;
}

export interface Spectator {
  readonly state: SpectatorState;
  subscribe(listener: (state: SpectatorState) => void): () => void;
  close(): void;
}

export interface SpectatorParts {
  readonly secret: Uint8Array;
  readonly carrier: Carrier;
  readonly ed25519: Ed25519;
  /** The rules that the terms name, and their chain if this client can trust a way to it. */
  load(terms: Terms): Promise<{ verifying: VerifierParts; chain?: ChainRecord }>;
}

interface Following {
  readonly socket: number;
  readonly log: FollowedLog;
  behindSince?: number;
}

/** Follows one player at a time, verifies all that it sends, and turns to another if it lies, stalls or leaves. */
export class Watching extends Observed<SpectatorState> implements Spectator {
  readonly #parts: SpectatorParts;
  readonly #carrier: Carrier;
  readonly #inTurn = createQueue();
  /** By socket, the seat of each player that has proved itself. */
  readonly #sources = new Map<number, number>();
  readonly #liars = new Set<number>();
  #loaded?: Awaited<ReturnType<SpectatorParts['load']>>;
  #following?: Following;
  #waitingBytes = 0;

  constructor(parts: SpectatorParts) {
    super({ phase: 'searching', entries: [] });
    this.#parts = parts;
    this.#carrier = parts.carrier;
    const cipher = new SharedCipher(parts.secret);
    this.#carrier.start({
      up() {},
      joined() {},
      down: () => this.#later(0, () => this.#lose([...this.#sources.keys()])),
      left: (socket) => this.#later(0, () => this.#lose([socket])),
      data: (packet, socket) => {
        // Checking a long log can hold up the queue, and the clocks run meanwhile.
        const heardAt = Date.now();
        this.#later(packet.length, async () => {
          const news = readNews(packet, cipher);
          const following = socket === this.#following?.socket ? this.#following : undefined;
          if (news?.type === 'source') await this.#meet(news, socket);
          else if (news?.type === 'turn') this.#compare(news.turn, socket);
          else if (news?.type === 'clocks' && following) this.update({ times: timesIn(news, heardAt) });
          else if (news?.type === 'entries' && following) await this.#extend(following, news, packet.length);
        });
      },
    });
  }

  close(error?: ClientError): void {
    this.#carrier.close();
    this.update({ phase: 'stopped', error });
  }

  override update(change: Partial<SpectatorState>): void {
    if (this.state.phase !== 'stopped') super.update(change);
  }

  #later(bytes: number, work: () => unknown): void {
    if (bytes > 0 && this.#waitingBytes > MAX_WAITING_BYTES) return;
    this.#waitingBytes += bytes;
    this.#inTurn(async () => {
      this.#waitingBytes -= bytes;
      if (this.state.phase !== 'stopped') await work();
    }).catch((error) => this.close(asClientError(error)));
  }

  async #meet(
    { terms, salt, seat, signature }: Extract<News, { type: 'source' }>,
    socket: number,
  ): Promise<void> {
    if (this.#sources.has(socket) || this.#liars.has(seat) || seat >= terms.seats.length) return;
    const key = hexToBytes(terms.seats[seat].key);
    if (!equalBytes(linkSecret('watch', channelId(terms), salt), this.#parts.secret) || !isSoundKey(key))
      return;
    const verify = await this.#parts.ed25519.verifier(key);
    if (!(await verify(sourceDigest(this.#parts.secret, socket), signature))) return;
    this.#loaded ??= await this.#parts.load(terms);
    this.#sources.set(socket, seat);
    if (!this.#following) this.#follow(socket);
  }

  #follow(socket: number | undefined): void {
    if (this.#following) this.#carrier.send(Uint8Array.of(UNFOLLOW), this.#following.socket);
    const loaded = this.#loaded;
    this.#following =
      socket === undefined || !loaded
        ? undefined
        : { socket, log: new FollowedLog(loaded.verifying, loaded.chain) };
    if (socket === undefined) this.update({ phase: 'searching', times: undefined });
    else this.#carrier.send(Uint8Array.of(FOLLOW), socket);
  }

  #lose(sockets: number[]): void {
    for (const socket of sockets) this.#sources.delete(socket);
    if (this.#following && sockets.includes(this.#following.socket))
      this.#follow([...this.#sources.keys()][0]);
  }

  #compare(turn: number, socket: number): void {
    const following = this.#following;
    if (!following || !this.#sources.has(socket) || turn <= following.log.turn) return;
    // A turn that was announced a moment ago may still be on its way.
    following.behindSince ??= performance.now();
    if (performance.now() - following.behindSince > STALL_MS) this.#follow(socket);
  }

  async #extend(
    following: Following,
    news: Extract<News, { type: 'entries' }>,
    bytes: number,
  ): Promise<void> {
    const { log, socket } = following;
    if (news.from !== log.length) return;
    const before = log.turn;
    try {
      await log.add(news.entries, bytes);
      if (log.turn > before) following.behindSince = undefined;
      if (!news.isLast) return;
      const doubt = await log.attest();
      const error = doubt
        ? new ClientError('unreachable', `What happened on chain is unchecked. ${doubt}`)
        : undefined;
      this.update({
        phase: 'watching',
        terms: log.terms,
        standing: log.standing,
        entries: log.entries,
        position: log.position,
        error,
      });
    } catch (cause) {
      const seat = this.#sources.get(socket) as number;
      const problem = `Seat ${seat} sent a false record. ${(cause as Error).message}`;
      this.#liars.add(seat);
      this.update({ error: new ClientError('refused', problem, { cause }) });
      this.#lose([socket]);
    }
  }
}
