import { equalBytes } from '@noble/ciphers/utils.js';
import { type Hex, hexToBytes } from 'viem';
import type { BotLevel, Seat } from '../../src/index.ts';
import { asClientError, ClientError, type ClientErrorCode } from '../model/client-error.ts';
import type { Proposal } from '../model/proposal.ts';
import type { Identity } from '../model/signing/identity.ts';
import type { Meeting, Start, TableRecord } from '../model/table-record.ts';
import type { ClosedReason } from '../network/handshake.ts';
import { linkSecret } from '../network/share-link.ts';
import { checkedTerms, deadlineFault, difference, proposalFault } from '../table/lobby/checks.ts';
import { areHoldersProved } from '../table/lobby/holders.ts';
import type { Dismissal, LobbyMessage, LobbyMessageOf } from '../table/lobby/messages.ts';
import { cleanName } from '../table/lobby/names.ts';
import { newHeldSeat } from './new-table.ts';
import type { Sitting } from './sitting.ts';
import { summaryOf } from './summary-of.ts';

const TURNED_AWAY: Record<Dismissal | ClosedReason, [ClientErrorCode, string]> = {
  full: ['full', 'This table is full. Ask for a link to watch it, or to a new table.'],
  finished: ['finished', 'This game is finished. Ask for a link to a new one.'],
  taken: ['full', 'Someone else took that seat first. Open the link again to take another.'],
  removed: ['removed', 'The host has freed your seat. Ask the host before you open the link again.'],
  cancelled: ['cancelled', 'The host has cancelled this table. Ask for a link to a new one.'],
  unsound: ['refused', "The host's client refuses your name or address. Open the link again."],
};

const refusal = (fault: string): ClientError =>
  new ClientError('refused', `${fault} Nothing was signed or paid.`);

/** Who this client is at a table that it has only opened so far. */
export interface Visit {
  readonly id: string;
  readonly identity: Identity;
  readonly secret: Uint8Array;
  readonly pasted: boolean;
}

/** A guest's side of the lobby. It trusts the host for nothing. */
export class Guest {
  readonly #sitting: Sitting;
  readonly #visit: Visit;
  readonly #onStart: () => void;
  #meeting?: Meeting;
  #deployment?: Promise<void>;

  constructor(sitting: Sitting, visit: Visit, onStart: () => void) {
    this.#sitting = sitting;
    this.#visit = visit;
    this.#onStart = onStart;
    this.#meeting = sitting.record?.meeting;
  }

  async receive(message: LobbyMessage, key: Hex): Promise<void> {
    const { secret, pasted } = this.#visit;
    if (message.type === 'table' && equalBytes(linkSecret('play', hexToBytes(key), message.salt), secret)) {
      this.#meeting ??= { secret, salt: message.salt, hostKey: key, pasted };
    }
    const { record, state } = this.#sitting;
    if (key !== this.#meeting?.hostKey || record?.start || state.phase === 'starting') return;
    if (message.type === 'table') await this.#see(message);
    else if (message.type === 'dismissed')
      await this.#sitting.discard(new ClientError(...TURNED_AWAY[message.reason]));
    else if (message.type === 'start' && record) {
      this.#sitting.update({ phase: 'starting', error: undefined });
      this.#sitting.run(this.#start(record, message).catch((error) => this.#refuse(asClientError(error))));
    }
  }

  /** Shows whether the host is here, which it can't say itself. */
  review(): void {
    const { state, room } = this.#sitting;
    const online = this.#meeting !== undefined && (room?.peers().includes(this.#meeting.hostKey) ?? false);
    const seats = state.seats.map((seat) =>
      seat.kind === 'host' || seat.kind === 'bot' ? { ...seat, online } : seat,
    );
    if (seats.some((seat, index) => seat.online !== state.seats[index].online))
      this.#sitting.update({ seats });
  }

  /** Anyone with the link can say this, so only the host's word takes a seat away. */
  async turnedAway(reason: ClosedReason, from?: Hex): Promise<void> {
    const { record, state } = this.#sitting;
    if (record?.start || state.phase === 'starting') return;
    const error = new ClientError(...TURNED_AWAY[reason]);
    if (!this.#meeting || from === this.#meeting.hostKey) await this.#sitting.discard(error);
    else this.#sitting.update({ error });
  }

  async accept(name: string, choice: { readonly seat?: Seat; readonly bot?: BotLevel } = {}): Promise<void> {
    const sitting = this.#sitting;
    const { phase, proposal, seats, error } = sitting.state;
    if (phase === 'stopped') throw error;
    if (phase !== 'invited' || !proposal)
      throw new ClientError('usage', 'There is no proposal to accept just now.');
    const open = seats.flatMap(({ kind }, seat) => (kind === 'open' ? [seat] : []));
    const seat = choice.seat ?? (open.length === 1 ? open[0] : undefined);
    if (seat !== undefined && !open.includes(seat))
      throw new ClientError('usage', 'That seat is not open. Pick another.');
    const { id, identity } = this.#visit;
    const held = await newHeldSeat(sitting.platform, sitting.ledger, { name, bot: choice.bot, identity });
    const record: TableRecord = {
      version: 1,
      id,
      created: Date.now(),
      proposal,
      held: [held],
      meeting: this.#meeting,
      server: sitting.venue.server,
      guest: { seats, seat },
    };
    const lease = await sitting.platform.store.create(record, summaryOf(record));
    if (sitting.isStopped) {
      await lease.remove();
      throw sitting.state.error;
    }
    sitting.hold(lease);
    sitting.update({ phase: 'waiting' });
    this.#join();
    // Only to save time: the start checks the contracts again if this fails.
    this.#checkDeployment(proposal).catch(() => {});
  }

  #join(): void {
    const { held, guest, meeting } = this.#sitting.stored;
    const { name, account, payout } = held[0].entry;
    if (meeting)
      this.#sitting.tell(meeting.hostKey, { type: 'join', name, account, payout, seat: guest?.seat });
  }

  async #see({ proposal, yours, ...table }: LobbyMessageOf<'table'>): Promise<void> {
    const sitting = this.#sitting;
    const { record, state } = sitting;
    const seats = table.seats.map((seat) => ({ ...seat, name: cleanName(seat.name) }));
    const fault = state.proposal
      ? this.#change(state.proposal, proposal, seats.length)
      : await this.#fault(proposal, seats.length);
    if (fault) return this.#refuse(refusal(fault));
    if (record) {
      sitting.update({
        seats,
        mine: yours === undefined || record.held[0].bot ? [] : [yours],
        error: undefined,
      });
      if (yours === undefined) this.#join();
    } else if (seats.some(({ kind }) => kind === 'open')) {
      sitting.update({ phase: 'invited', proposal: state.proposal ?? proposal, seats, error: undefined });
    } else await sitting.stop(new ClientError(...TURNED_AWAY.full));
  }

  /** A proposal never changes, so what the player accepts is what the player read. */
  #change(shown: Proposal, proposal: Proposal, seats: number): string | undefined {
    const changed =
      seats === this.#sitting.state.seats.length ? difference(shown, proposal) : 'number of seats';
    return changed && `The host has changed the ${changed}.`;
  }

  async #fault(proposal: Proposal, seats: number): Promise<string | undefined> {
    const { platform, venue } = this.#sitting;
    const kit = await platform.loadKit(proposal.game).catch(() => undefined);
    if (!kit)
      return `The table plays "${cleanName(proposal.game)}", which this build lacks or could not load.`;
    return proposalFault(proposal, seats, {
      game: kit.game,
      manifest: platform.manifest,
      chainId: venue.ledger?.access.id ?? 0,
    });
  }

  #checkDeployment({ game, chainId }: Proposal): Promise<void> {
    const { ledger, platform } = this.#sitting;
    this.#deployment ??= ledger?.chain.checkDeployment(platform.manifest, game, chainId).catch((error) => {
      this.#deployment = undefined;
      throw error;
    });
    return this.#deployment ?? Promise.resolve();
  }

  async #start({ proposal, held, guest }: TableRecord, offered: Start<unknown>): Promise<void> {
    const sitting = this.#sitting;
    const { hostKey } = this.#meeting as Meeting;
    const { seats } = sitting.state;
    const terms = checkedTerms(offered.terms, {
      proposal,
      seats: seats.length,
      entry: held[0].entry,
      seat: guest?.seat,
      hostKey,
    });
    if (typeof terms === 'string') throw refusal(terms);
    const start = { terms, heldByHost: offered.heldByHost, watchSalt: offered.watchSalt };
    if (!(await areHoldersProved(start, hostKey, sitting.platform.ed25519))) {
      throw refusal('The host claims to speak for a seat that is not its own.');
    }
    await sitting.persist(() => this.#checkDeployment(proposal));
    const { ledger } = sitting;
    const fault =
      ledger && terms.stake > 0n && deadlineFault(terms, await sitting.persist(() => ledger.chain.now()));
    if (fault) throw refusal(fault);
    await sitting.inTurn(() =>
      sitting.save({ start, guest: { ...guest, seats }, funded: terms.stake === 0n }),
    );
    this.#onStart();
  }

  #refuse(error: ClientError): Promise<void> {
    if (error.code !== 'refused') return this.#sitting.stop(error);
    if (this.#meeting) this.#sitting.tell(this.#meeting.hostKey, { type: 'leave' });
    return this.#sitting.discard(error);
  }
}
