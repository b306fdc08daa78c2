import { bytesToHex } from 'viem';
import type { Seat } from '../../../src/index.ts';
import type { AccountPort } from '../../chain/account-port.ts';
import { channelId } from '../../model/digests.ts';
import { type HeldSeat, type StartedRecord, seatIn } from '../../model/table-record.ts';
import { OUT_OF_TIME } from '../../model/time-control.ts';
import type { Transport } from '../../model/transport.ts';
import { Switchboard } from '../../network/switchboard.ts';
import { playPrelude } from '../../session/prelude.ts';
import { rewind } from '../../session/rewind.ts';
import { type FaultKind, Saboteur } from '../../session/saboteur.ts';
import { Session, type SessionParts } from '../../session/session.ts';
import type { SeatView } from '../../session/view.ts';
import type { SeatRecord, SeatStore } from '../../store/store.ts';
import type { Lease } from '../../store/table-store.ts';
import { putsOut } from '../life/phases.ts';
import type { Platform, Venue } from '../platform.ts';
import { accountsOf, emptyAccounts } from './accounts.ts';
import { type GameLoader, type GameParts, withTableKeys } from './load-game.ts';
import type { Postbox } from './postbox.ts';

export function seatRecordOf(record: StartedRecord, held: HeldSeat): SeatRecord {
  const { terms } = record.start;
  const seat = seatIn(record, held);
  const id = `${bytesToHex(channelId(terms))}-${seat}`;
  return { version: 1, id, terms, seat, identity: held.identity, bot: held.bot, created: record.created };
}

/** The accounts and sessions of the seats that are held here. It decides nothing. */
export class Seats {
  /** In seat order. */
  sessions: readonly Session[] = [];
  readonly #platform: Platform;
  readonly #venue: Venue;
  readonly #record: StartedRecord;
  readonly #lease: Lease;
  readonly #loadGame: GameLoader;
  readonly #onChange: (views: readonly SeatView[]) => void;
  readonly #saboteurs: Saboteur[] = [];
  /** In the order of the record's `held`. */
  #ports?: AccountPort[];
  #game?: GameParts;
  #opening?: Promise<unknown>;

  constructor(
    platform: Platform,
    venue: Venue,
    record: StartedRecord,
    lease: Lease,
    loadGame: GameLoader,
    onChange: (views: readonly SeatView[]) => void,
  ) {
    this.#platform = platform;
    this.#venue = venue;
    this.#record = record;
    this.#lease = lease;
    this.#loadGame = loadGame;
    this.#onChange = onChange;
  }

  get views(): SeatView[] {
    return this.sessions.map(({ view }) => view);
  }

  get #accounts(): AccountPort[] {
    this.#ports ??= accountsOf(this.#platform, this.#venue, this.#record);
    return this.#ports;
  }

  async load(): Promise<GameParts> {
    this.#game ??= await withTableKeys(await this.#loadGame(this.#record.proposal), this.#record);
    return this.#game;
  }

  /** One after another, since a wallet shows one prompt at a time. */
  async fund(): Promise<void> {
    for (const account of this.#accounts) await account.ensureReserve();
  }

  sweep(): Promise<void> {
    return emptyAccounts(this.#platform, this.#venue, this.#record, this.#accounts);
  }

  async open(transports: readonly Transport[], postbox?: Postbox): Promise<void> {
    const opening = this.#open(transports, postbox);
    this.#opening = opening.catch(() => {});
    await opening;
  }

  async close(): Promise<void> {
    await this.#opening;
    await Promise.all(this.sessions.map((session) => session.close()));
  }

  async rewind(turn: number): Promise<void> {
    await this.close();
    try {
      for (const held of this.#record.held) await rewind(await this.#storeOf(held), turn);
    } finally {
      await this.open(Switchboard.local(this.sessions.length));
      this.#onChange(this.views);
    }
  }

  /** The note tells spectators and transcripts why the seat has resigned. Where the game has just ended, it is refused. */
  async flag(seat: Seat): Promise<void> {
    const session = this.sessions.find(({ view }) => view.seat === seat);
    if (session?.view.canResign)
      await Promise.allSettled([session.note(OUT_OF_TIME, new Uint8Array()), session.resign()]);
  }

  misbehave(seat: Seat, kind: FaultKind): void {
    this.#saboteurs[seat].arm(kind);
  }

  async #open(transports: readonly Transport[], postbox?: Postbox): Promise<void> {
    const game = await this.load();
    await this.#playPrelude(game);
    const stores = await Promise.all(this.#record.held.map((held) => this.#storeOf(held)));
    await postbox?.requireLatest(stores.reduce((sum, { saved }) => sum + (saved?.signings ?? 0), 0));
    const parts = stores.map((store, index) => this.#partsOf(game, store, transports, this.#accounts[index]));
    const sessions = await Promise.all(parts.map((own) => Session.open(own)));
    this.sessions = sessions.sort((first, second) => first.record.seat - second.record.seat);
    for (const session of sessions) session.on('change', () => this.#onChange(this.views));
    postbox?.serve(this.sessions);
  }

  async #playPrelude(game: GameParts): Promise<void> {
    const { prelude, held } = this.#record;
    if (!prelude) return;
    const stores = await Promise.all(held.map((seat) => this.#storeOf(seat)));
    if (stores.some(({ saved }) => saved)) return;
    const transports = Switchboard.local(stores.length);
    const sessions = await Promise.all(
      stores
        .toSorted((first, second) => first.record.seat - second.record.seat)
        .map((store) => Session.open({ ...this.#partsOf(game, store, transports), choose: undefined })),
    );
    try {
      await playPrelude(game.kit.game, sessions, prelude);
    } finally {
      await Promise.all(sessions.map((session) => session.close()));
    }
  }

  #storeOf(held: HeldSeat): Promise<SeatStore> {
    return this.#lease.seat(seatRecordOf(this.#record, held));
  }

  #partsOf(
    { chooseForBot, ...game }: GameParts,
    store: SeatStore,
    transports: readonly Transport[],
    chain?: AccountPort,
  ): SessionParts {
    const platform = this.#platform;
    const { seat, bot } = store.record;
    const parts: SessionParts = {
      ...game,
      store,
      chain,
      ed25519: platform.ed25519,
      transport: transports[seat],
      choose: bot && ((known) => chooseForBot(known, bot)),
      // With no stake, the table goes on without the chain.
      patience: bot && !putsOut(this.#record) ? platform.botPatience : undefined,
    };
    if (this.#record.meeting || !chain) return parts;
    this.#saboteurs[seat] = new Saboteur(parts);
    return this.#saboteurs[seat].parts;
  }
}
