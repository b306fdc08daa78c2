import type { Hex } from 'viem';
import { ClientError } from '../model/client-error.ts';
import { PastedCarrier } from '../network/pasted-carrier.ts';
import type { Pasted } from '../network/pasted-text.ts';
import { Room } from '../network/room.ts';
import { SEAT_MESSAGE, Switchboard } from '../network/switchboard.ts';
import { holdersOf } from '../table/lobby/holders.ts';
import { decodeLobbyMessage, type LobbyMessage } from '../table/lobby/messages.ts';
import { relayCarrier, webRtcOf } from './carriers.ts';
import { Gallery } from './gallery.ts';
import { Guest, type Visit } from './guest.ts';
import { Host } from './host.ts';
import { Play } from './play.ts';
import { Rematch } from './rematch.ts';
import type { Sitting } from './sitting.ts';
import type { Client } from './types.ts';

/** Seats' messages kept while a guest checks the terms. */
const MAX_EARLY_MESSAGES = 32;
/** Lobby messages that may wait for a slow write, or for a wallet's prompt. */
const MAX_WAITING_MESSAGES = 256;

/** What a table has once its terms are final. */
export interface Started {
  readonly holders: readonly Hex[];
  readonly board: Switchboard;
  readonly play: Play;
  readonly rematch: Rematch;
  readonly gallery: Gallery;
}

/** Joins a table's room to its lobby and, after the start, to its sessions. */
export class Wiring {
  readonly sitting: Sitting;
  readonly side: Host | Guest;
  started?: Started;
  readonly #client: Client;
  readonly #visit?: Visit;
  readonly #early: [Uint8Array, Hex][] = [];
  #waiting = 0;
  #pasted?: PastedCarrier;

  /** `visit` is missing for a local game. */
  constructor(sitting: Sitting, client: Client, visit?: Visit) {
    this.sitting = sitting;
    this.#client = client;
    this.#visit = visit;
    const begin = (): void => this.#begin();
    this.side =
      visit && sitting.state.role === 'guest' ? new Guest(sitting, visit, begin) : new Host(sitting, begin);
  }

  async connect(): Promise<void> {
    if (this.#visit) await this.#enterRoom(this.#visit);
    if (this.sitting.isStopped) return;
    this.side.review();
    if (this.sitting.record?.start) this.#begin();
    this.sitting.room?.open();
  }

  take(pasted: Pasted): void {
    if (!this.#pasted || (pasted.signal.type === 'answer') !== (this.sitting.state.role === 'host')) {
      throw new ClientError('usage', 'This table does not wait for that text. Send it to the other player.');
    }
    this.#pasted.take(pasted);
  }

  async #enterRoom({ identity, secret, pasted }: Visit): Promise<void> {
    const { sitting } = this;
    const side = this.side;
    const { ed25519 } = sitting.platform;
    const signer = await ed25519.signer(identity.key);
    const rtc = webRtcOf(sitting.platform, sitting.venue.server);
    if (pasted && rtc) {
      this.#pasted = new PastedCarrier(rtc, secret, this.sitting.state.role, () =>
        sitting.update({ paste: this.#pasted?.text, pairing: this.#pasted?.pairing }),
      );
    }
    const carrier = this.#pasted ?? relayCarrier(sitting.platform, sitting.venue.server, secret);
    sitting.room = new Room(
      { secret, carrier, ed25519, signer, rtc: pasted ? undefined : rtc },
      {
        message: (bytes, from) => this.#receive(bytes, from),
        arrived: (key) => {
          if (sitting.isStopped) return;
          if (side instanceof Host) side.arrived(key);
          this.started?.board.reportRoutes(key);
          this.started?.rematch.arrived(key);
          this.started?.gallery.arrived(key);
        },
        change: () => {
          if (sitting.isStopped) return;
          side.review();
          this.started?.board.reportRoutes();
          const connected = sitting.room?.isConnected;
          if (connected !== this.sitting.state.connected) sitting.update({ connected });
        },
        refused: (reason, from) =>
          side instanceof Guest && this.#enqueue(() => side.turnedAway(reason, from)),
      },
    );
  }

  #receive(bytes: Uint8Array, from: Hex): void {
    if (bytes[0] < SEAT_MESSAGE) {
      const message = decodeLobbyMessage(bytes);
      if (message) this.#enqueue(() => this.#handle(message, from));
    } else if (this.started) this.started.board.receive(bytes, from);
    else if (this.#early.length < MAX_EARLY_MESSAGES) this.#early.push([bytes, from]);
  }

  #enqueue(handle: () => Promise<void>): void {
    if (this.#waiting >= MAX_WAITING_MESSAGES) return;
    this.#waiting++;
    const { sitting } = this;
    sitting.run(sitting.inTurn(async () => sitting.isStopped || handle()).finally(() => this.#waiting--));
  }

  async #handle(message: LobbyMessage, from: Hex): Promise<void> {
    // A stranger's message may have been waiting while the seats were bound.
    if (this.started && !this.started.holders.includes(from)) return;
    this.started?.rematch.receive(message, from);
    if (message.type === 'spectators') await this.started?.gallery.open();
    await this.side.receive(message, from);
  }

  #begin(): void {
    const { sitting } = this;
    const { record } = sitting;
    if (!record?.start || sitting.isStopped) return;
    const { start, held, meeting } = record;
    const ownKey = held[0].entry.key;
    const holders = holdersOf(start, meeting?.hostKey ?? ownKey);
    const others = holders.map((key) => (key === ownKey ? undefined : key));
    const board = new Switchboard(others, sitting.room);
    const play = new Play(sitting, start.terms);
    const rematch = new Rematch(sitting, this.#client, holders);
    this.started = { holders, board, play, rematch, gallery: new Gallery(sitting, start) };
    sitting.room?.bind(holders);
    for (const [bytes, from] of this.#early.splice(0)) board.receive(bytes, from);
    sitting.run(play.start(board));
  }
}
