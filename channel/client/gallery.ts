import type { Hex } from 'viem';
import { ClientError } from '../model/client-error.ts';
import { channelId } from '../model/digests.ts';
import type { Start } from '../model/table-record.ts';
import { formatLink, linkSecret } from '../network/share-link.ts';
import { WatchSource } from '../spectate/watch-source.ts';
import { relayCarrier } from './carriers.ts';
import type { Sitting } from './sitting.ts';

/** A player's part in spectating. No player is in the watch room until one of them has asked for its link. */
export class Gallery {
  readonly #sitting: Sitting;
  readonly #salt: Uint8Array;
  readonly #secret: Uint8Array;
  #isOpen: boolean;
  #source?: WatchSource;

  constructor(sitting: Sitting, { terms, watchSalt }: Start) {
    this.#sitting = sitting;
    this.#salt = watchSalt;
    this.#secret = linkSecret('watch', channelId(terms), watchSalt);
    this.#isOpen = sitting.stored.spectators ?? false;
    sitting.subscribe(() => this.#serve());
    sitting.onStop(() => this.#source?.close());
  }

  async share(): Promise<string> {
    const { server, meeting } = this.#sitting.stored;
    if (!server || !meeting)
      throw new ClientError('usage', 'Only a game that is played through a server can be watched.');
    await this.open();
    this.#sitting.tellAll({ type: 'spectators' });
    return formatLink({ kind: 'watch', secret: this.#secret, server: server.url });
  }

  async open(): Promise<void> {
    if (this.#isOpen || !this.#sitting.stored.server) return;
    this.#isOpen = true;
    this.#serve();
    // If this is not stored, spectators are only missed after a reload.
    await this.#sitting.save({ spectators: true }).catch(() => {});
  }

  arrived(key: Hex): void {
    if (this.#isOpen) this.#sitting.tell(key, { type: 'spectators' });
  }

  #serve(): void {
    const { platform, venue, sessions, isStopped } = this.#sitting;
    if (!this.#isOpen || isStopped || sessions.length === 0) return;
    this.#source ??= new WatchSource({
      secret: this.#secret,
      salt: this.#salt,
      session: sessions[0],
      ed25519: platform.ed25519,
      connect: () => relayCarrier(platform, venue.server, this.#secret),
    });
  }
}
