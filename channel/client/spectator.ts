import { equalBytes } from '@noble/ciphers/utils.js';
import { hexToBytes } from 'viem';
import { createQueue } from '../chain/queue.ts';
import { channelId } from '../digests.ts';
import { isSoundKey } from '../keys/ed25519.ts';
import type { Carrier } from '../network/carrier.ts';
import { RoomCipher } from '../network/ciphers.ts';
import { linkSecret, parseLink } from '../network/link.ts';
import { FOLLOW, type News, readNews, sourceDigest, UNFOLLOW } from '../network/watch-messages.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { Terms } from '../terms.ts';
import { standingEntries } from '../transcript/history.ts';
import { LogVerifier, type VerifierParts } from '../transcript/verifier.ts';
import { relayCarrier } from './carriers.ts';
import { asClientError, ClientError } from './errors.ts';
import { Observed } from './observed.ts';
import { serverOfLink } from './server.ts';
import type { Platform, Spectator, SpectatorState } from './types.ts';

const MAX_LOG_BYTES = 64 * 1024 * 1024;
const MAX_WAITING_BYTES = 8 * 1024 * 1024;
/** How long the followed player may bring no step while a later turn is announced. */
const STALL_MS = 5000;

/** One player's log, as far as it has been verified. */
interface Following {
  readonly socket: number;
  log: LogEntry[];
  bytes: number;
  /** How many standing entries the verifier has had. */
  verified: number;
  behindSince?: number;
  verifier?: LogVerifier;
}

/** Follows one player at a time, verifies all that it sends, and turns to another if it lies, stalls or leaves. */
class Watching extends Observed<SpectatorState> implements Spectator {
  readonly #platform: Platform;
  readonly #secret: Uint8Array;
  readonly #carrier: Carrier;
  readonly #inTurn = createQueue();
  /** By socket, the seat of each player that has proved itself. */
  readonly #sources = new Map<number, number>();
  readonly #liars = new Set<number>();
  #parts?: VerifierParts;
  #following?: Following;
  #waitingBytes = 0;

  constructor(platform: Platform, secret: Uint8Array, carrier: Carrier) {
    super({ phase: 'searching', entries: [] });
    this.#platform = platform;
    this.#secret = secret;
    this.#carrier = carrier;
    const cipher = new RoomCipher(secret);
    carrier.start({
      up() {},
      joined() {},
      down: () => this.#later(0, () => this.#lose([...this.#sources.keys()])),
      left: (socket) => this.#later(0, () => this.#lose([socket])),
      data: (packet, socket) =>
        this.#later(packet.length, async () => {
          const news = readNews(packet, cipher);
          if (news?.type === 'source') await this.#meet(news, socket);
          else if (news?.type === 'turn') this.#compare(news.turn, socket);
          else if (news && socket === this.#following?.socket)
            await this.#extend(this.#following, news, packet.length);
        }),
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

  async #load(terms: Terms): Promise<VerifierParts> {
    const platform = this.#platform;
    const { game } = await platform.loadKit(terms.game);
    const proofs =
      Object.keys(game.circuits).length > 0 ? await platform.loadProver?.(terms.game) : undefined;
    return { game, terms, ed25519: platform.ed25519, proofs };
  }

  async #meet(
    { terms, salt, seat, signature }: Extract<News, { type: 'source' }>,
    socket: number,
  ): Promise<void> {
    if (this.#sources.has(socket) || this.#liars.has(seat) || seat >= terms.seats.length) return;
    const key = hexToBytes(terms.seats[seat].key);
    if (!equalBytes(linkSecret('watch', channelId(terms), salt), this.#secret) || !isSoundKey(key)) return;
    const verify = await this.#platform.ed25519.verifier(key);
    if (!(await verify(sourceDigest(this.#secret, socket), signature))) return;
    this.#parts ??= await this.#load(terms);
    this.#sources.set(socket, seat);
    if (!this.#following) this.#follow(socket);
  }

  #follow(socket: number | undefined): void {
    if (this.#following) this.#carrier.send(Uint8Array.of(UNFOLLOW), this.#following.socket);
    this.#following = socket === undefined ? undefined : { socket, log: [], bytes: 0, verified: 0 };
    if (socket === undefined) this.update({ phase: 'searching' });
    else this.#carrier.send(Uint8Array.of(FOLLOW), socket);
  }

  #lose(sockets: number[]): void {
    for (const socket of sockets) this.#sources.delete(socket);
    if (this.#following && sockets.includes(this.#following.socket))
      this.#follow([...this.#sources.keys()][0]);
  }

  #compare(turn: number, socket: number): void {
    const following = this.#following;
    if (!following || !this.#sources.has(socket) || turn <= (following.verifier?.last?.turn ?? -1)) return;
    // A turn that was announced a moment ago may still be on its way.
    following.behindSince ??= performance.now();
    if (performance.now() - following.behindSince > STALL_MS) this.#follow(socket);
  }

  async #extend(
    following: Following,
    news: Extract<News, { type: 'entries' }>,
    bytes: number,
  ): Promise<void> {
    const parts = this.#parts as VerifierParts;
    if (news.from !== following.log.length) return;
    const before = following.verifier?.last?.turn ?? -1;
    following.log = following.log.concat(news.entries);
    following.bytes += bytes;
    const entries = standingEntries(following.log);
    try {
      if (following.bytes > MAX_LOG_BYTES) throw new Error('Its log is larger than any game.');
      // A dispute can replace steps, and a verifier only goes forwards.
      const isReplaced = entries.length !== following.verified + news.entries.length;
      if (isReplaced || !following.verifier)
        [following.verifier, following.verified] = [await LogVerifier.create(parts), 0];
      await following.verifier.add(entries.slice(following.verified));
      following.verified = entries.length;
    } catch (cause) {
      const seat = this.#sources.get(following.socket) as number;
      this.#liars.add(seat);
      this.update({
        error: new ClientError('refused', `Seat ${seat} sent a false record. ${(cause as Error).message}`, {
          cause,
        }),
      });
      return this.#lose([following.socket]);
    }
    const { position, last } = following.verifier;
    if ((last?.turn ?? -1) > before) following.behindSince = undefined;
    if (news.isLast)
      this.update({ phase: 'watching', terms: parts.terms, entries, position, error: undefined });
  }
}

export async function spectate(platform: Platform, link: string): Promise<Spectator> {
  const { kind, secret, server } = parseLink(link);
  if (kind !== 'watch')
    throw new ClientError('usage', 'This link is for playing. Ask a player for the link to watch.');
  return new Watching(
    platform,
    secret,
    relayCarrier(platform, await serverOfLink(server, platform.server), secret),
  );
}
