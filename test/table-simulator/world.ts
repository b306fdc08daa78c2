import { bytesToHex } from 'viem';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { checkBalances, noteLeaving } from './audit.ts';
import { broken } from './broken.ts';
import { goAlong, press } from './buttons.ts';
import { Device } from './device.ts';
import { finish, work } from './jobs.ts';
import { Ledger } from './ledger.ts';

export const WINDOW = 300;
const PARCELS_AT_ONCE = 5000;
const filler = `0x${'1'.repeat(40)}`;
/** Guests check that keys are sound, so these are real. */
const keys = [];

/** Devices, rooms, a network and a ledger, moved one action at a time. */
export class World {
  now = 1_000_000_000;
  network = [];
  rooms = [];
  /** Tables that were exported, and not imported yet. */
  files = [];
  /** Every stored table whose terms are final, deleted ones too. */
  started = [];
  /** Counts what is stored or mined, so that a standstill shows. */
  progress = 0;
  seen = new Set();
  #serial = 0;
  #keysUsed = 0;

  constructor(scenario) {
    const { game, seats, stake, chain, following, hostile, clock } = scenario;
    this.scenario = scenario;
    this.ledger = new Ledger(this);
    const guests = seats.filter((kind) => kind === 'open').length;
    // The last device has no seat at first.
    this.devices = Array.from(
      { length: guests + 2 },
      (_, index) => new Device(this, `Player ${index}`, Boolean((following >> index) & 1)),
    );
    if (guests > 0 && hostile !== undefined) this.devices[hostile % (guests + 1)].isHostile = true;
    const contracts = { chainId: chain ? 1 : 0, adjudicator: filler, referee: filler, keyHashes: [] };
    const windows = { refuteWindow: WINDOW, moveWindow: WINDOW };
    this.devices[0].host(
      { version: 1, game, options: {}, ...contracts, ...windows, clock, stake: BigInt(stake) },
      seats,
    );
    for (const device of this.devices.slice(1, -1)) device.openLink(this.rooms[0]);
    this.settleRooms();
  }

  get seconds() {
    return Math.floor(this.now / 1000);
  }

  get tabs() {
    return this.devices.flatMap(({ tabs }) => tabs);
  }

  unique(bytes) {
    return `0x${`${++this.#serial}`.padStart(2 * bytes, '0')}`;
  }

  newKey() {
    const index = this.#keysUsed++;
    keys[index] ??= bytesToHex(nodeEd25519.signer(new Uint8Array(32).fill(index)).publicKey);
    return keys[index];
  }

  settleRooms(isFresh = false) {
    for (let round = 0; round < 8 && (this.isRoomStale || (isFresh && round === 0)); round++) {
      this.isRoomStale = false;
      for (const room of this.rooms) room.report(isFresh && round === 0);
    }
  }

  deliver({ target, seat, event }) {
    if (target.device.isOffline) return;
    if (seat === undefined) target.post(event);
    else target.sessions.find((session) => session.seat === seat)?.handle(event);
  }

  /** One round in which all works: jobs end, messages arrive, the chain is read and, with `plays`, seats move. */
  flow(plays = true) {
    for (const tab of this.tabs) {
      for (const running of tab.jobs) finish(tab, running);
      goAlong(tab);
      for (const session of tab.sessions) {
        session.attend();
        if (plays) session.act();
      }
    }
    this.settleRooms();
    for (let count = 0; this.network.length > 0; count++) {
      if (count > PARCELS_AT_ONCE) broken('ends', 'the tables never stop talking');
      this.deliver(this.network.shift());
    }
    for (const tab of this.tabs) tab.showViews();
  }

  pass(seconds) {
    this.now += 1000 * seconds;
    for (const tab of this.tabs) {
      tab.describe();
      tab.watch();
      const error = tab.leaseFault();
      tab.post(error ? { type: 'stop', error } : { type: 'tick' });
      for (const session of tab.sessions) session.handle({ type: 'tick' });
    }
  }

  do([action, who, variant]) {
    const present = this.devices.filter(({ isGone }) => !isGone);
    const device = present[who % present.length];
    const [verb, kind] = action.split(' ');
    if (verb === 'press') {
      const { tabs } = this;
      if (tabs.length > 0) press(tabs[who % tabs.length], kind, variant);
    } else if (!this.#happen(verb, kind, who, variant) && device) this.#befall(device, verb, kind, variant);
    this.settleRooms();
    for (const tab of this.tabs) tab.showViews();
    checkBalances(this);
  }

  /** Returns false for an action that concerns one device. */
  #happen(verb, kind, who, variant) {
    const { network, tabs } = this;
    const pick = (pool) => pool[variant % pool.length];
    const session = pick(tabs.flatMap(({ sessions }) => sessions));
    const [tab, running] = pick(tabs.flatMap((tab) => tab.jobs.map((job) => [tab, job]))) ?? [];
    const happenings = {
      flow: () => this.flow(!kind),
      deliver: () => network.splice(0, 1 + who).map((parcel) => this.deliver(parcel)),
      lose: () => network.splice(variant % (network.length || 1), 1 + who),
      repeat: () => network.length > 0 && network.push(pick(network)),
      reconnect: () => this.settleRooms(true),
      wait: () => this.pass(kind ? 100 + (variant % 600) : 1 + (variant % 40)),
      act: () => session?.act(),
      attend: () => session?.attend(),
      job: () => running && (kind === 'works' ? work(tab, running) : finish(tab, running, kind === 'fails')),
    };
    happenings[verb]?.();
    return verb in happenings;
  }

  #befall(device, verb, kind, variant) {
    const pick = (pool) => pool[variant % pool.length];
    const entry = pick(device.entries.filter(({ record }) => !record.away));
    switch (verb) {
      case 'crash':
        return Object.assign(device, { crashAfter: variant % 8 });
      case 'quit':
        noteLeaving(device);
        device.isGone = true;
        return device.crash();
      case 'vanish':
        return device.crash();
      case 'reload':
        device.crash();
        return entry && device.reopen(entry);
      case 'return':
        return kind ? device.guard() : entry && device.reopen(entry);
      case 'second-tab':
        return entry && device.takeOver(entry);
      case 'link':
        return this.rooms.length > 0 && device.openLink(this.rooms.at(-1), variant % 4 === 0);
      case 'look-away':
        return pick(device.tabs)?.post({ type: 'attended', isAttended: false });
      case 'offline':
        this.isRoomStale = true;
        return Object.assign(device, { isOffline: !device.isOffline });
      case 'decline':
        return Object.assign(device.purse, { declines: !device.purse.declines });
      case 'disk-full':
        return Object.assign(device, { isDiskFull: true });
      case 'delete':
        return device.entries.length > 0 && device.delete(pick(device.entries));
      case 'import':
        return this.files.length > 0 && device.import(this.files.shift());
      case 'pay-all': {
        const hostile = this.devices.find(({ isHostile }) => isHostile);
        const terms = hostile?.entries[0]?.record.start?.terms;
        return terms && this.ledger.payForAll(hostile.purse, terms);
      }
      default:
        throw new Error(`There is no action "${verb}".`);
    }
  }
}
