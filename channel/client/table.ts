import type { Hex } from 'viem';
import type { BotLevel, Seat } from '../../src/index.ts';
import type { FaultKind } from '../faults/saboteur.ts';
import { holdersOf } from '../lobby/holders.ts';
import { decodeLobbyMessage, type LobbyMessage } from '../lobby/messages.ts';
import { PastedCarrier } from '../network/pasted-carrier.ts';
import { type Pasted, parsePasted } from '../network/pasted-text.ts';
import { Room } from '../network/room.ts';
import { SEAT_MESSAGE, Switchboard } from '../network/switchboard.ts';
import type { Session } from '../session/session.ts';
import { relayCarrier, webRtcOf } from './carriers.ts';
import { ClientError, rethrow } from './errors.ts';
import { Gallery } from './gallery.ts';
import { Guest, type Visit } from './guest.ts';
import { Host } from './host.ts';
import { Play } from './play.ts';
import { Rematch } from './rematch.ts';
import { exportSeats } from './seat-file.ts';
import type { Sitting } from './sitting.ts';
import type { Client, Table, TableState } from './types.ts';

/** Seats' messages kept while a guest checks the terms. */
const MAX_EARLY_MESSAGES = 32;
/** Lobby messages that may wait for a slow write, or for a wallet's prompt. */
const MAX_WAITING_MESSAGES = 256;

/** What a table has once its terms are final. */
interface Started {
  readonly holders: readonly Hex[];
  readonly board: Switchboard;
  readonly play: Play;
  readonly rematch: Rematch;
  readonly gallery: Gallery;
}

/** Joins a table's room to its lobby and, after the start, to its sessions. */
export class OpenTable implements Table {
  readonly id: string;
  readonly sitting: Sitting;
  readonly #client: Client;
  readonly #side: Host | Guest;
  readonly #onClose: () => Promise<void>;
  readonly #early: [Uint8Array, Hex][] = [];
  #waiting = 0;
  #pasted?: PastedCarrier;
  #started?: Started;

  /** `visit` is missing for the host. */
  constructor(id: string, sitting: Sitting, client: Client, onClose: () => Promise<void>, visit?: Visit) {
    this.id = id;
    this.sitting = sitting;
    this.#client = client;
    this.#onClose = onClose;
    this.#side = visit
      ? new Guest(sitting, visit, () => this.#begin())
      : new Host(sitting, () => this.#begin());
  }

  get state(): TableState {
    return this.sitting.state;
  }

  get sessions(): readonly Session[] {
    return this.sitting.sessions;
  }

  /** `visit` is missing for a local game. */
  async connect(visit?: Visit): Promise<void> {
    if (visit) await this.#enterRoom(visit);
    if (this.sitting.isStopped) return;
    if (this.#side instanceof Host) this.#side.review();
    if (this.sitting.record?.start) this.#begin();
    this.sitting.room?.open();
  }

  subscribe(listener: (state: TableState) => void): () => void {
    return this.sitting.subscribe(listener);
  }

  until(isReached: (state: TableState) => boolean): Promise<TableState> {
    return new Promise((resolve, reject) => {
      const check = (state: TableState): void => {
        if (state.phase === 'stopped' && !isReached(state)) reject(state.error);
        else if (isReached(state)) resolve(state);
        else return;
        unsubscribe();
      };
      const unsubscribe = this.subscribe(check);
      check(this.state);
    });
  }

  accept(name: string, choice?: { readonly seat?: Seat; readonly bot?: BotLevel }): Promise<void> {
    const guest = this.#side;
    if (guest instanceof Host)
      return Promise.reject(new ClientError('usage', 'The host has its seat already.'));
    return this.sitting.inTurn(() => guest.accept(name, choice)).catch(rethrow);
  }

  leave(): Promise<void> {
    const { sitting } = this;
    const leave = async (): Promise<void> => {
      const { record } = sitting;
      if (sitting.isStopped) return;
      if (record?.funded) throw new ClientError('usage', 'The game has begun. Resign, or offer to abort it.');
      sitting.tellAll(
        this.#side instanceof Host ? { type: 'dismissed', reason: 'cancelled' } : { type: 'leave' },
      );
      await sitting.stop(new ClientError('cancelled', 'You have left this table.'), async (lease) => {
        await this.#started?.play.sweep();
        await lease.remove();
      });
    };
    return sitting.inTurn(leave).catch(rethrow);
  }

  free(seat: Seat): Promise<void> {
    return this.#asHost((host) => host.free(seat));
  }

  addBot(seat: Seat, level: BotLevel): Promise<void> {
    return this.#asHost((host) => host.addBot(seat, level));
  }

  start(): Promise<void> {
    return this.#asHost((host) => host.start());
  }

  retry(): void {
    this.sitting.retry();
  }

  async answer(reply: string): Promise<void> {
    this.take(parsePasted(reply, 'answer'));
  }

  take(pasted: Pasted): void {
    if (!this.#pasted || (pasted.signal.type === 'answer') !== (this.state.role === 'host')) {
      throw new ClientError('usage', 'This table does not wait for that text. Send it to the other player.');
    }
    this.#pasted.take(pasted);
  }

  async rematch(): Promise<void> {
    this.#running().rematch.ask();
  }

  undo(turn: number): Promise<void> {
    return this.sitting.inTurn(() => this.#running().play.undo(turn)).catch(rethrow);
  }

  async misbehave(seat: Seat, kind: FaultKind): Promise<void> {
    this.#running().play.misbehave(seat, kind);
  }

  async watchLink(): Promise<string> {
    return this.sitting.inTurn(() => this.#running().gallery.share());
  }

  async exportSeat(): Promise<Uint8Array> {
    const { sitting } = this;
    await sitting.inTurn(async () => this.#running());
    if (
      this.sessions.length === 0 ||
      this.sessions.some(({ view }) => ['opening', 'funding'].includes(view.phase))
    ) {
      throw new ClientError('usage', 'A seat can be moved once the game is under way.');
    }
    const record = sitting.stored;
    let file: Uint8Array = new Uint8Array();
    await sitting.stop(
      new ClientError('moved', 'This game was moved to another device. Import its file there.'),
      async (lease) => {
        file = await exportSeats(lease, record);
      },
    );
    return file;
  }

  close(): Promise<void> {
    return this.#onClose();
  }

  #asHost(act: (host: Host) => Promise<void>): Promise<void> {
    const host = this.#side;
    if (host instanceof Guest) return Promise.reject(new ClientError('usage', 'Only the host can do that.'));
    return this.sitting.inTurn(() => act(host)).catch(rethrow);
  }

  #running(): Started {
    if (this.sitting.stored.start && this.#started) return this.#started;
    throw new ClientError('usage', 'The game has not started yet.');
  }

  async #enterRoom({ identity, secret, pasted }: Visit): Promise<void> {
    const { sitting } = this;
    const side = this.#side;
    const { ed25519 } = sitting.platform;
    const signer = await ed25519.signer(identity.key);
    const rtc = webRtcOf(sitting.platform, sitting.venue.server);
    if (pasted && rtc) {
      this.#pasted = new PastedCarrier(rtc, secret, this.state.role, () =>
        sitting.update({ paste: this.#pasted?.text }),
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
          this.#started?.board.reportRoutes(key);
          this.#started?.rematch.arrived(key);
          this.#started?.gallery.arrived(key);
        },
        change: () => {
          if (sitting.isStopped) return;
          if (side instanceof Host) side.review();
          this.#started?.board.reportRoutes();
          const connected = sitting.room?.isConnected;
          if (connected !== this.state.connected) sitting.update({ connected });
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
    } else if (this.#started) this.#started.board.receive(bytes, from);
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
    if (this.#started && !this.#started.holders.includes(from)) return;
    this.#started?.rematch.receive(message, from);
    if (message.type === 'spectators') await this.#started?.gallery.open();
    await this.#side.receive(message, from);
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
    this.#started = { holders, board, play, rematch, gallery: new Gallery(sitting, start) };
    sitting.room?.bind(holders);
    for (const [bytes, from] of this.#early.splice(0)) board.receive(bytes, from);
    sitting.run(play.start(board));
  }
}
