import { bytesToHex } from 'viem';
import type { Seat } from '../../src/index.ts';
import type { AccountPort } from '../chain/account-port.ts';
import { asClientError, ClientError } from '../model/client-error.ts';
import { channelId } from '../model/digests.ts';
import type { HeldSeat } from '../model/table-record.ts';
import type { Terms } from '../model/terms.ts';
import { Switchboard } from '../network/switchboard.ts';
import { rewind } from '../session/rewind.ts';
import { type FaultKind, Saboteur } from '../session/saboteur.ts';
import { Session, type SessionParts } from '../session/session.ts';
import type { SeatStore } from '../store/store.ts';
import type { Lease } from '../store/table-store.ts';
import { accountsOf } from './accounts.ts';
import { type GameParts, loadGame } from './load-game.ts';
import { seatRecordOf } from './seat-record.ts';
import type { Sitting } from './sitting.ts';
import { seatsOfPeople } from './summary-of.ts';

/** A reserve takes a dozen requests, which would slow a table that is still loading. A call that is due sooner pays for itself. */
const RESERVE_DELAY_MS = 1500;

/** Takes a table with final terms to its end: funds the accounts, runs the sessions, and sweeps the accounts. */
export class Play {
  readonly #sitting: Sitting;
  readonly #terms: Terms;
  /** In the order of the record's `held`. */
  readonly #accounts: AccountPort[];
  readonly #saboteurs: Saboteur[] = [];
  #game?: GameParts;
  #isSweeping: boolean;
  #failure?: ClientError;

  constructor(sitting: Sitting, terms: Terms) {
    this.#sitting = sitting;
    this.#terms = terms;
    this.#accounts = accountsOf(sitting.platform, sitting.ledger, sitting.stored, terms);
    this.#isSweeping = sitting.stored.swept ?? false;
  }

  async start(board: Switchboard): Promise<void> {
    const sitting = this.#sitting;
    const terms = this.#terms;
    sitting.update({
      phase: 'starting',
      terms,
      channelId: bytesToHex(channelId(terms)),
      mine: seatsOfPeople(sitting.stored),
    });
    sitting.onStop(() => this.#closeSessions());
    // Nothing is paid until this client is able to play.
    this.#game = await sitting.persist(() => loadGame(sitting.platform, terms));
    if (!sitting.stored.funded) {
      await this.#fund();
      await sitting.inTurn(() => sitting.save({ funded: true }));
    }
    await this.#openSessions(this.#game, board);
    // With no stake there is nothing to lose before the reserve arrives, so the first move does not wait for it.
    if (terms.stake > 0n) return;
    const timer = setTimeout(() => {
      if (!this.#isSweeping) this.#fund().catch((error) => this.#report(error));
    }, RESERVE_DELAY_MS);
    sitting.onStop(() => clearTimeout(timer));
  }

  async sweep(): Promise<void> {
    await Promise.all(this.#accounts.map((account) => account.sweep()));
  }

  async undo(turn: number): Promise<void> {
    const { stored, sessions } = this.#sitting;
    const isOpen =
      sessions.length > 0 && sessions.every(({ view }) => view.phase === 'playing' && view.turn >= turn);
    if (
      stored.meeting ||
      this.#terms.chainId !== 0 ||
      !this.#game ||
      !isOpen ||
      !Number.isInteger(turn) ||
      turn < 0
    ) {
      throw new ClientError(
        'usage',
        'Only a running local game with no chain can go back, and only to an earlier turn.',
      );
    }
    await this.#closeSessions();
    try {
      for (const held of stored.held) await rewind(await this.#storeOf(held), turn);
    } finally {
      // A new switchboard, so that no message from before is still on its way.
      await this.#openSessions(this.#game, new Switchboard(this.#terms.seats.map(() => undefined)));
    }
  }

  misbehave(seat: Seat, kind: FaultKind): void {
    const saboteur = this.#saboteurs[seat];
    if (!saboteur) throw new ClientError('usage', 'A seat can misbehave only in a local game with a chain.');
    saboteur.arm(kind);
  }

  /** One after another, since a wallet shows one prompt at a time. */
  async #fund(): Promise<void> {
    for (const account of this.#accounts) await this.#sitting.persist(() => account.ensureReserve());
  }

  #storeOf(held: HeldSeat): Promise<SeatStore> {
    const { lease, stored } = this.#sitting;
    return (lease as Lease).seat(seatRecordOf(stored, this.#terms, held));
  }

  #partsOf(game: GameParts, board: Switchboard, store: SeatStore, chain?: AccountPort): SessionParts {
    const { platform, stored } = this.#sitting;
    const { seat, bot } = store.record;
    const parts: SessionParts = {
      ...game,
      store,
      chain,
      ed25519: platform.ed25519,
      transport: board.transport(seat),
      choose: bot && ((known) => platform.chooseForBot?.(this.#terms.game, known, bot)),
      patience: bot && platform.botPatience,
    };
    if (stored.meeting || !chain) return parts;
    this.#saboteurs[seat] = new Saboteur(parts);
    return this.#saboteurs[seat].parts;
  }

  async #openSessions(game: GameParts, board: Switchboard): Promise<void> {
    const sitting = this.#sitting;
    const stores = await Promise.all(sitting.stored.held.map((held) => this.#storeOf(held)));
    const sessions = await Promise.all(
      stores.map((store, index) => Session.open(this.#partsOf(game, board, store, this.#accounts[index]))),
    );
    sitting.sessions = sessions.sort((first, second) => first.record.seat - second.record.seat);
    if (sitting.isStopped) return this.#closeSessions();
    for (const session of sessions) session.on('change', () => this.#review());
    sitting.update({ phase: 'playing' });
    this.#review();
  }

  async #closeSessions(): Promise<void> {
    await Promise.all(this.#sitting.sessions.map((session) => session.close()));
  }

  /** Only a lost lease stops the sessions: with a full disk, they can still refute. */
  #report(cause: unknown): void {
    const error = asClientError(cause);
    if (error.code === 'elsewhere') void this.#sitting.stop(error);
    else this.#sitting.update({ error });
  }

  #review(): void {
    const sitting = this.#sitting;
    if (sitting.isStopped) return;
    const views = sitting.sessions.map(({ view }) => view);
    const failure = views.map((view) => view.failure).find((error) => error instanceof ClientError);
    if (failure && !this.#failure) this.#report(failure);
    if (!failure && this.#failure) sitting.update({ error: undefined });
    this.#failure = failure;
    sitting.describeSoon();
    if (sitting.room && views.some(({ ending }) => ending)) sitting.room.closedReason = 'finished';
    if (this.#isSweeping || views.some(({ phase }) => phase !== 'closed')) return;
    this.#isSweeping = true;
    sitting
      .persist(() => this.sweep())
      .then(() => sitting.inTurn(() => sitting.save({ swept: true })))
      .catch((error) => this.#report(error));
  }
}
