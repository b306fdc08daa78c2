import { hexToBytes, zeroAddress } from 'viem';
import { needsGuard } from '../../channel/client/needs-guard.ts';
import { ClientError } from '../../channel/model/client-error.ts';
import { linkSecret } from '../../channel/model/share-link.ts';
import { recordStanding } from '../../channel/table/life/standing.ts';
import { summaryOf } from '../../channel/table/life/summary.ts';
import { Room } from './room.ts';
import { Tab } from './tab.ts';

const TICK = { type: 'tick' };
const server = { url: 'https://tables.invalid/' };

/** One player's browser: a purse, a store with leases, and the tables that it has open. */
export class Device {
  /** Each is a record, its summary, its seats' disks, and the tab that holds its lease. */
  entries = [];
  crashAfter = Infinity;
  #tabs = [];

  constructor(world, name, followsSeat) {
    Object.assign(this, { world, name, purse: { address: world.unique(20), followsSeat } });
    world.ledger.mint(this.purse.address);
  }

  get tabs() {
    this.#tabs = this.#tabs.filter(({ isOpen }) => isOpen);
    return this.#tabs;
  }

  /** The tables that are neither finished nor moved. */
  get unfinished() {
    return this.entries.filter(({ record }) => !record.swept && !record.away);
  }

  newSeat({ chainId }, bot, key = this.world.newKey()) {
    const account = this.world.unique(20);
    const payout = chainId === 0 ? zeroAddress : this.purse.followsSeat ? account : this.purse.address;
    return { identity: {}, bot, entry: { name: bot ? 'Bot' : this.name, key, account, payout } };
  }

  diskFault() {
    if (!this.isDiskFull) return undefined;
    this.isDiskFull = false;
    return new ClientError('storage', 'The disk is full.');
  }

  save(record, standing, tab) {
    const entry = tab?.entry ?? { device: this, disks: [], holder: tab };
    if (!entry.record) this.entries.push(entry);
    if (record.away && !entry.record.away) this.world.files.push(entry);
    if (record.start && !entry.record?.start) this.world.started.push(entry);
    this.world.progress++;
    this.world.isRoomStale = true;
    return Object.assign(entry, { record, summary: summaryOf(record, standing) });
  }

  remove(entry) {
    this.entries = this.entries.filter((other) => other !== entry);
    entry.isDeleted = true;
    this.world.progress++;
  }

  /** Each of `kinds` is `me`, `bot` or `open`. */
  host(proposal, kinds) {
    const { world } = this;
    const own = kinds.map(
      (kind) => kind !== 'open' && this.newSeat(proposal, kind === 'bot' ? 1 : undefined),
    );
    const held = own.filter(Boolean).sort((first, second) => (first.bot ?? 0) - (second.bot ?? 0));
    const seats = own.map(({ entry, bot }) => entry && { kind: bot ? 'bot' : 'host', entry, level: bot });
    const hostKey = held[0].entry.key;
    const salt = new Uint8Array(16);
    const secret = linkSecret('play', hexToBytes(hostKey), salt);
    const meeting = kinds.includes('open') ? { secret, salt, hostKey, pasted: false } : undefined;
    if (meeting) world.rooms.push(new Room(secret));
    const lobby = { seats, removed: [], manualStart: Boolean(meeting && world.scenario.manualStart) };
    const id = world.unique(8);
    const record = { version: 1, id, created: world.now, proposal, held, meeting, lobby, server };
    this.reopen(this.save(record, recordStanding(record, 'seating')));
    return record;
  }

  openLink(room, isAnotherPlayer = false) {
    const isHere = ({ record }) =>
      record.meeting?.secret === room.secret && !record.away && !record.calledOff;
    const entry = !isAnotherPlayer && this.entries.find(isHere);
    if (entry) return this.reopen(entry);
    const visit = { id: this.world.unique(8), identity: {}, secret: room.secret, pasted: false, server };
    return this.#open({ visit, key: this.world.newKey(), room }, true, TICK);
  }

  reopen(entry, first = TICK) {
    const tab = entry.holder;
    if (!tab) return this.takeOver(entry, true, first);
    tab.post(first);
    if (!tab.life.isAttended) tab.post({ type: 'attended', isAttended: true });
    return tab;
  }

  /** The tab that held the lease runs on until it notices. */
  takeOver(entry, isAttended = true, first = TICK) {
    const room = this.world.rooms.find(({ secret }) => secret === entry.record.meeting?.secret);
    return this.#open({ entry, room }, isAttended, first);
  }

  guard() {
    for (const entry of this.entries)
      if (!entry.holder && needsGuard(entry.record, this.world.now)) this.takeOver(entry, false);
  }

  delete(entry) {
    if (this.unfinished.includes(entry)) return void this.reopen(entry, { type: 'delete' });
    entry.holder?.post({ type: 'stop', error: new ClientError('missing', 'This game was deleted.') });
    this.remove(entry);
  }

  /** Takes over the seats of a table that was exported. */
  import(file) {
    const { away: _, calledOff: __, swept: ___, ...rest } = file.record;
    const record = { ...rest, id: this.world.unique(8), funded: true, moves: (rest.moves ?? 0) + 1 };
    const entry = this.save(record, recordStanding(record, 'starting'));
    entry.disks = file.disks.map(({ saved, secrets }) => ({ saved, secrets: new Map(secrets) }));
    entry.said = file.said;
    if (file.device === this) this.remove(file);
    this.world.seen.add('moved');
    this.reopen(entry);
  }

  crash() {
    for (const tab of this.tabs) tab.close();
    this.crashAfter = Infinity;
  }

  #open(source, isAttended, first) {
    const tab = new Tab(this, source, isAttended);
    this.#tabs.push(tab);
    this.world.isRoomStale = true;
    if (!tab.post(first) && first !== TICK) tab.post(TICK);
    return tab;
  }
}
