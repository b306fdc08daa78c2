import { equalBytes } from '@noble/ciphers/utils.js';
import { hexToBytes } from 'viem';
import type { Chain } from '../chain/connect.ts';
import { relayCarrier } from '../client/carriers.ts';
import { loadGame } from '../client/load-game.ts';
import { serverOfLink } from '../client/server.ts';
import type { Platform, Spectator, SpectatorState } from '../client/types.ts';
import { venueAt } from '../client/venue.ts';
import { asClientError, ClientError } from '../model/client-error.ts';
import { channelId } from '../model/digests.ts';
import { Observed } from '../model/observed.ts';
import { createQueue } from '../model/queue.ts';
import type { Server } from '../model/server-config.ts';
import { isSoundKey } from '../model/signing/ed25519.ts';
import type { Terms } from '../model/terms.ts';
import type { Carrier } from '../network/carrier.ts';
import { RoomCipher } from '../network/ciphers.ts';
import { linkSecret, parseLink } from '../network/share-link.ts';
import type { VerifierParts } from '../transcript/verifier.ts';
import { FollowedLog } from './followed-log.ts';
import { FOLLOW, type News, readNews, sourceDigest, UNFOLLOW } from './watch-messages.ts';

const MAX_WAITING_BYTES = 8 * 1024 * 1024;
/** How long the followed player may bring no step while a later turn is announced. */
const STALL_MS = 5000;

interface Following {
  readonly socket: number;
  readonly log: FollowedLog;
  behindSince?: number;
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
  readonly #server: Server;
  #parts?: VerifierParts;
  #chain?: Chain;
  #following?: Following;
  #waitingBytes = 0;

  constructor(platform: Platform, server: Server, secret: Uint8Array) {
    super({ phase: 'searching', entries: [] });
    this.#platform = platform;
    this.#secret = secret;
    this.#server = server;
    this.#carrier = relayCarrier(platform, server, secret);
    const cipher = new RoomCipher(secret);
    this.#carrier.start({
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
    const { kit, prover } = await loadGame(this.#platform, terms);
    return { game: kit.game, terms, ed25519: this.#platform.ed25519, proofs: prover };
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
    this.#chain ??= venueAt(this.#platform, this.#server, this.#secret, terms.chainId).ledger?.chain;
    this.#sources.set(socket, seat);
    if (!this.#following) this.#follow(socket);
  }

  #follow(socket: number | undefined): void {
    if (this.#following) this.#carrier.send(Uint8Array.of(UNFOLLOW), this.#following.socket);
    const parts = this.#parts as VerifierParts;
    this.#following = socket === undefined ? undefined : { socket, log: new FollowedLog(parts, this.#chain) };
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
        terms: this.#parts?.terms,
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

export async function spectate(platform: Platform, text: string): Promise<Spectator> {
  const link = parseLink(text);
  if (link.kind !== 'watch')
    throw new ClientError('usage', 'This link is for playing. Ask a player for the link to watch.');
  return new Watching(platform, await serverOfLink(link, platform.server), link.secret);
}
