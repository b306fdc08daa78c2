import { has } from '../../src/index.ts';
import { ClientError } from '../model/client-error.ts';
import { channelId } from '../model/digests.ts';
import type { Outcome } from '../model/ending.ts';
import type { Server } from '../model/server-config.ts';
import { formatLink, linkSecret, parseLink } from '../model/share-link.ts';
import type { Carrier } from '../network/carrier.ts';
import type { Session } from '../session/session.ts';
import { type Spectator, Watching } from '../spectate/spectator.ts';
import { WatchSource } from '../spectate/watch-source.ts';
import { clockStanding } from '../table/life/game-clocks.ts';
import type { Life } from '../table/life/life.ts';
import { isStarted } from '../table/life/phases.ts';
import type { Platform, Venue } from '../table/platform.ts';
import { relayCarrier } from '../table/runner/carriers.ts';
import { loadGame } from '../table/runner/load-game.ts';
import { serverOfLink } from './server.ts';
import { venueAt } from './venue.ts';

function watch(platform: Platform, server: Server, secret: Uint8Array): Spectator {
  const { ed25519 } = platform;
  return new Watching({
    secret,
    ed25519,
    carrier: relayCarrier(platform, server, secret),
    async load(terms) {
      const { kit, prover } = await loadGame(platform, terms);
      const chain = venueAt(platform, server, secret, terms.chainId).ledger?.chain;
      return { verifying: { game: kit.game, terms, ed25519, proofs: prover }, chain };
    },
  });
}

export async function spectate(platform: Platform, text: string): Promise<Spectator> {
  const link = parseLink(text);
  if (link.kind !== 'watch')
    throw new ClientError('usage', 'This link is for playing. Ask a player for the link to watch.');
  return watch(platform, await serverOfLink(link, platform.server), link.secret);
}

/** A table's part in the watch room: it serves spectators while it has a seat in the game, and then becomes one. */
export class Gallery {
  link?: string;
  spectator?: Spectator;
  readonly #platform: Platform;
  readonly #venue: Venue;
  readonly #onWatched: (outcome?: Outcome) => void;
  #secret?: Uint8Array;
  #serving?: { readonly session: Session; readonly source: WatchSource };

  constructor(platform: Platform, venue: Venue, onWatched: (outcome?: Outcome) => void) {
    this.#platform = platform;
    this.#venue = venue;
    this.#onWatched = onWatched;
  }

  follow({ phase, isAttended, now }: Life, sessions: readonly Session[]): void {
    const { server } = this.#venue;
    const record = isStarted(phase) && phase.record.spectators ? phase.record : undefined;
    const session =
      record && 'views' in phase ? sessions.find(({ view }) => !has(view.out, view.seat)) : undefined;
    if (session !== this.#serving?.session) {
      this.#serving?.source.close();
      this.#serving = undefined;
    }
    if (!record || !isAttended) {
      this.spectator?.close();
      this.spectator = undefined;
    }
    if (!record || !server) return;
    const platform = this.#platform;
    const { terms, watchSalt: salt } = record.start;
    this.#secret ??= linkSecret('watch', channelId(terms), salt);
    const secret = this.#secret;
    this.link ??= formatLink({ kind: 'watch', secret, server: server.url });
    if (!('views' in phase)) return;
    if (session) {
      const connect = (): Carrier => relayCarrier(platform, server, secret);
      this.#serving ??= {
        session,
        source: new WatchSource({ secret, salt, session, ed25519: platform.ed25519, connect }),
      };
      this.#serving.source.times = clockStanding(phase, now).times;
    } else if (isAttended && !this.spectator) {
      this.spectator = watch(platform, server, secret);
      this.spectator.subscribe(({ standing }) => this.#onWatched(standing?.outcome));
    }
  }
}
