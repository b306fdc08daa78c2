import { randomBytes } from '@noble/hashes/utils.js';
import { bytesToHex, type Hex } from 'viem';
import type { BotLevel, Seat } from '../../src/index.ts';
import { ClientError } from '../model/client-error.ts';
import type { LobbySeat } from '../model/proposal.ts';
import type { Lobby, Start } from '../model/table-record.ts';
import type { Terms } from '../model/terms.ts';
import { SECRET_BYTES } from '../network/share-link.ts';
import { FUNDING_SECONDS } from '../table/lobby/checks.ts';
import { heldByDigest } from '../table/lobby/holders.ts';
import type { LobbyMessage } from '../table/lobby/messages.ts';
import { freeSeat, lobbySeats, occupy, seatGuest, seatOf } from '../table/lobby/seating.ts';
import { botPlayer, newHeldSeat } from './new-table.ts';
import type { Sitting } from './sitting.ts';
import { seatsOfPeople } from './summary-of.ts';

/** The host's side of the lobby. Each change is stored before any guest hears of it. */
export class Host {
  readonly #sitting: Sitting;
  readonly #onStart: () => void;
  #shown = '';
  #isStarting = false;

  constructor(sitting: Sitting, onStart: () => void) {
    this.#sitting = sitting;
    this.#onStart = onStart;
  }

  get #lobby(): Lobby {
    return this.#sitting.record?.lobby as Lobby;
  }

  arrived(key: Hex): void {
    const { start, meeting, proposal } = this.#sitting.stored;
    if (!meeting) return;
    const table = { salt: meeting.salt, proposal, seats: this.#seats(), yours: seatOf(this.#lobby, key) };
    this.#sitting.tell(key, { type: 'table', ...table });
    if (start) this.#sitting.tell(key, { type: 'start', ...start, heldByHost: [...start.heldByHost] });
  }

  async receive(message: LobbyMessage, key: Hex): Promise<void> {
    const { start, proposal } = this.#sitting.stored;
    const seat = seatOf(this.#lobby, key);
    if (message.type === 'join' && !start) {
      const { name, account, payout } = message;
      const lobby = seatGuest(this.#lobby, proposal, { name, key, account, payout }, message.seat);
      if (typeof lobby === 'string') this.#sitting.tell(key, { type: 'dismissed', reason: lobby });
      else if (lobby !== this.#lobby) await this.#change(lobby);
    } else if (message.type === 'leave' && seat !== undefined) {
      if (!start) await this.#change(occupy(this.#lobby, seat, undefined));
      else if (this.#sitting.sessions.every(({ view }) => view.phase === 'opening')) {
        const problem = `${start.terms.seats[seat].name || 'A guest'} left without signing the terms. Open a new table.`;
        this.#sitting.update({ error: new ClientError('cancelled', problem) });
      }
    }
  }

  /** Shows the seats as they are now, and starts the game if it is time. */
  review(): void {
    const sitting = this.#sitting;
    const seats = this.#seats();
    if (JSON.stringify(seats) !== this.#shown) {
      this.#shown = JSON.stringify(seats);
      sitting.update({ seats, mine: seatsOfPeople(sitting.stored) });
      if (!sitting.record?.start) for (const key of sitting.room?.peers() ?? []) this.arrived(key);
    }
    if (this.#lobby.manualStart || this.#isStarting || !this.#canStart()) return;
    this.#isStarting = true;
    const startIfStillReady = async (): Promise<void> => {
      if (this.#canStart()) await this.start();
      this.#isStarting = false;
    };
    sitting.run(sitting.persist(() => sitting.inTurn(startIfStillReady)));
  }

  async free(seat: Seat): Promise<void> {
    const { held } = this.#sitting.stored;
    const occupant = this.#openLobby().seats[seat];
    if (!occupant || occupant.kind === 'host' || occupant.entry.key === held[0].entry.key) {
      throw new ClientError('usage', "Only a guest's seat or a further bot's can be freed.");
    }
    await this.#sitting.save({
      lobby: freeSeat(this.#lobby, seat),
      held: held.filter(({ entry }) => entry.key !== occupant.entry.key),
    });
    this.#sitting.tell(occupant.entry.key, { type: 'dismissed', reason: 'removed' });
    this.review();
  }

  async addBot(seat: Seat, level: BotLevel): Promise<void> {
    const sitting = this.#sitting;
    const { seats } = this.#openLobby();
    if (!(seat in seats) || seats[seat])
      throw new ClientError('usage', 'That seat is not open. Free it first.');
    const bot = await newHeldSeat(sitting.platform, sitting.ledger, botPlayer(level, seats));
    const lobby = occupy(this.#lobby, seat, { kind: 'bot', entry: bot.entry, level });
    await sitting.save({ lobby, held: [...sitting.stored.held, bot] });
    this.review();
  }

  async start(): Promise<void> {
    const sitting = this.#sitting;
    const { seats } = this.#openLobby();
    if (!this.#canStart())
      throw new ClientError('usage', 'The game starts once every seat is taken, and its player is here.');
    const { proposal } = sitting.stored;
    const terms: Terms = {
      ...proposal,
      nonce: bytesToHex(randomBytes(32)),
      fundingDeadline: sitting.ledger ? (await sitting.ledger.chain.now()) + FUNDING_SECONDS.offered : 0,
      seats: seats.flatMap((occupant) => occupant?.entry ?? []),
    };
    const start = {
      terms,
      heldByHost: await this.#vouchForHeld(terms),
      watchSalt: randomBytes(SECRET_BYTES),
    };
    await sitting.save({ start, funded: proposal.stake === 0n });
    for (const key of sitting.room?.peers() ?? [])
      if (seatOf(this.#lobby, key) !== undefined) this.arrived(key);
    this.#onStart();
  }

  #seats(): LobbySeat[] {
    return lobbySeats(this.#lobby, (key) => this.#sitting.room?.peers().includes(key) ?? false);
  }

  #canStart(): boolean {
    return !this.#sitting.record?.start && this.#seats().every(({ online }) => online);
  }

  #openLobby(): Lobby {
    if (this.#sitting.stored.start)
      throw new ClientError('usage', 'The game has started, so its seats are fixed.');
    return this.#lobby;
  }

  async #change(lobby: Lobby): Promise<void> {
    await this.#sitting.save({ lobby });
    this.review();
  }

  #vouchForHeld(terms: Terms): Promise<Start['heldByHost']> {
    const [first, ...others] = this.#sitting.stored.held;
    const vouch = async (key: Hex): Promise<Uint8Array | undefined> => {
      const held = others.find(({ entry }) => entry.key === key);
      if (!held) return undefined;
      const signer = await this.#sitting.platform.ed25519.signer(held.identity.key);
      return signer.sign(heldByDigest(terms, first.entry.key));
    };
    return Promise.all(terms.seats.map(({ key }) => vouch(key)));
  }
}
