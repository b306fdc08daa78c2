import type { Hex } from 'viem';
import { NOBODY, only, union } from '../../src/index.ts';
import { asClientError, ClientError } from '../model/client-error.ts';
import type { Lobby } from '../model/table-record.ts';
import { formatLink, parseLink } from '../network/share-link.ts';
import { difference } from '../table/lobby/checks.ts';
import type { LobbyMessage } from '../table/lobby/messages.ts';
import type { Sitting } from './sitting.ts';
import { seatIn } from './summary-of.ts';
import type { Client, Table } from './types.ts';

/** Once every client has asked, the host opens a new table and sends its secret to the same players. */
export class Rematch {
  readonly #sitting: Sitting;
  readonly #client: Client;
  /** By seat, the key of the client that holds it. */
  readonly #holders: readonly Hex[];
  readonly #wanting = new Set<Hex>();
  #isOpening = false;

  constructor(sitting: Sitting, client: Client, holders: readonly Hex[]) {
    this.#sitting = sitting;
    this.#client = client;
    this.#holders = holders;
  }

  get #ownKey(): Hex {
    return this.#sitting.stored.held[0].entry.key;
  }

  ask(): void {
    const { stored, sessions } = this.#sitting;
    if (!sessions.some(({ view }) => view.ending))
      throw new ClientError('usage', 'Finish this game before a rematch.');
    if (stored.meeting?.pasted)
      throw new ClientError('usage', 'A game by copy and paste needs a new invitation.');
    this.#sitting.tellAll({ type: 'rematch' });
    this.#want(this.#ownKey);
  }

  arrived(key: Hex): void {
    const { role, rematch } = this.#sitting.state;
    if (this.#wanting.has(this.#ownKey)) this.#sitting.tell(key, { type: 'rematch' });
    const link = role === 'host' && rematch.next?.state.link;
    if (link) this.#sitting.tell(key, { type: 'next', secret: parseLink(link).secret });
  }

  receive(message: LobbyMessage, key: Hex): void {
    if (message.type === 'rematch') this.#want(key);
    const isInvited = key === this.#sitting.stored.meeting?.hostKey && this.#wanting.has(this.#ownKey);
    if (message.type === 'next' && isInvited) this.#open(() => this.#join(message.secret));
  }

  #want(key: Hex): void {
    this.#wanting.add(key);
    const seats = this.#holders.map((holder, seat) => (this.#wanting.has(holder) ? only(seat) : NOBODY));
    const { rematch } = this.#sitting.state;
    this.#sitting.update({ rematch: { ...rematch, wanted: seats.reduce((all, seat) => union(all, seat)) } });
    const { lobby } = this.#sitting.stored;
    if (lobby && !seats.includes(NOBODY)) this.#open(() => this.#host(lobby));
  }

  #open(opening: () => Promise<Table>): void {
    if (this.#isOpening) return;
    this.#isOpening = true;
    const sitting = this.#sitting;
    opening().then(
      (next) => {
        sitting.update({ rematch: { ...sitting.state.rematch, next } });
        if (!sitting.isStopped) for (const key of sitting.room?.peers() ?? []) this.arrived(key);
      },
      (error) => {
        this.#isOpening = false;
        sitting.update({ error: asClientError(error) });
      },
    );
  }

  /** The next table stays open as long as this one. */
  #keep(next: Table): Table {
    this.#sitting.onStop(() => void next.close());
    return next;
  }

  async #host(lobby: Lobby): Promise<Table> {
    const { game, options, stake, chainId, refuteWindow, moveWindow } = this.#sitting.stored.proposal;
    const moved = lobby.seats.map((_, seat) => lobby.seats.at(seat - 1));
    const seats = moved.map((occupant) => (occupant?.kind === 'host' ? 'me' : (occupant?.level ?? 'open')));
    const name = moved.map((occupant) => occupant?.entry.name ?? '');
    const windows = { refuteWindow, moveWindow };
    return this.#keep(
      await this.#client.host({ game, options, stake, chain: chainId !== 0, windows, seats, name }),
    );
  }

  async #join(secret: Uint8Array): Promise<Table> {
    const record = this.#sitting.stored;
    const [held] = record.held;
    const next = this.#keep(
      await this.#client.open(formatLink({ kind: 'play', secret, server: record.server?.url })),
    );
    const { phase, proposal, seats } = await next.until((state) => state.phase !== 'searching');
    if (phase !== 'invited' || !proposal) return next;
    const changed =
      seats.length === this.#holders.length ? difference(record.proposal, proposal) : 'number of seats';
    if (changed) {
      await next.leave();
      throw new ClientError('refused', `The host's rematch changes the ${changed}, so it was not accepted.`);
    }
    await next.accept(held.entry.name, { seat: (seatIn(record, held) + 1) % seats.length, bot: held.bot });
    return next;
  }
}
