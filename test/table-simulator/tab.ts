import { needsGuard } from '../../channel/client/needs-guard.ts';
import { ClientError } from '../../channel/model/client-error.ts';
import { ownKeyOf, recordOf } from '../../channel/table/life/phases.ts';
import { standingOf } from '../../channel/table/life/standing.ts';
import { summaryOf } from '../../channel/table/life/summary.ts';
import { openLife, transition } from '../../channel/table/life/transition.ts';
import { broken } from './broken.ts';
import { checkStanding } from './standing-checks.ts';

const EVENTS_AT_ONCE = 200;

/** One open table, run as `TableRunner` runs it, with a way to crash between any two effects. */
export class Tab {
  isOpen = true;
  peers = [];
  sessions = [];
  jobs = [];
  #queue = [];

  /** `entry` is the table's place in the store. A guest who is only looking has none. */
  constructor(device, { entry, visit, key, room }, isAttended) {
    const { world } = device;
    const origin = entry ? { record: entry.record, remembered: entry.summary.standing } : { visit };
    Object.assign(this, { device, world, entry, room, key: key ?? ownKeyOf(entry.record) });
    if (entry) entry.holder = this;
    this.life = openLife(origin, world.now, isAttended);
    room?.tabs.push(this);
  }

  get record() {
    return recordOf(this.life.phase);
  }

  /** Called before each effect. */
  survives() {
    if (this.isOpen && this.device.crashAfter-- <= 0) this.device.crash();
    return this.isOpen;
  }

  leaseFault() {
    if (!this.entry || this.entry.holder === this) return undefined;
    return new ClientError('elsewhere', 'This game was taken over by another tab or program.');
  }

  /** Returns whether the event was taken. */
  post(event) {
    if (!this.isOpen || this.#queue.push(event) > 1) return false;
    let isTaken;
    for (let count = 0; this.isOpen && this.#queue.length > 0; count++) {
      if (count > EVENTS_AT_ONCE) broken('ends', 'a table keeps itself busy');
      const result = this.#handle(this.#queue[0]);
      isTaken ??= result;
      this.#queue.shift();
    }
    return isTaken;
  }

  meet(peers, arrivals, isConnected) {
    this.peers = peers;
    const event = { type: 'peers', peers: peers.map(({ key }) => key), isConnected };
    if (arrivals.length === 0) this.post(event);
    for (const { key } of arrivals) this.post({ ...event, arrived: key });
    for (const session of this.sessions) session.seeRoutes();
    this.showViews();
  }

  showViews() {
    const { phase } = this.life;
    if (!phase.views || !this.sessions[0]?.isOpen) return;
    const views = this.sessions.map(({ view }) => view);
    if (views.some((view, index) => view !== phase.views[index])) this.post({ type: 'views', views });
  }

  /** Seats that are out hear the outcome as spectators. */
  watch() {
    if (this.standing.stage !== 'out' || !this.record.spectators) return;
    const outcome = this.peers.find(({ standing }) => standing.outcome)?.standing.outcome;
    if (outcome) this.post({ type: 'watched', outcome });
  }

  /** Writes the table's line in the list, which a crash may leave behind the times. */
  describe() {
    if (this.record && this.entry?.holder === this)
      this.entry.summary = summaryOf(this.record, this.standing);
  }

  close() {
    this.isOpen = false;
    if (this.entry?.holder === this) this.entry.holder = undefined;
    this.world.isRoomStale = true;
  }

  #handle(event) {
    const { life, effects } = transition(this.life, event, this.world.now);
    if (effects[0]?.type === 'refused') return false;
    const standing = standingOf(life);
    if (effects[0]?.type === 'store') {
      if (!this.survives()) return true;
      const error = this.leaseFault() ?? this.device.diskFault();
      if (error) {
        if (event.type === 'done') this.#queue.push({ type: 'failed', job: event.job, error });
        else if (event.type !== 'fault') this.#queue.push({ type: 'fault', error });
        return false;
      }
      this.entry = this.device.save(effects[0].record, standing, this);
    }
    if (life.phase.name !== this.life.phase.name) this.world.progress++;
    Object.assign(this, { life, standing });
    const isUnstored = ([name, value]) => this.entry?.record[name] !== value;
    if (this.record && Object.entries(this.record).some(isUnstored) && !this.leaseFault())
      broken('stored', `after "${event.type}" the table acts on a record that is not stored`);
    checkStanding(this);
    for (const effect of effects) if (effect.type !== 'store' && this.survives()) this.#perform(effect);
    if (
      !life.isAttended &&
      life.phase.name !== 'stopped' &&
      !(this.record && needsGuard(this.record, this.world.now))
    )
      this.#queue.push({ type: 'stop', error: new ClientError('usage', 'This table is closed.') });
    return true;
  }

  #perform(effect) {
    if (effect.type === 'begin') this.jobs.push({ job: effect });
    if (effect.type === 'claim')
      this.sessions.find(({ seat }) => seat === effect.seat).handle({ type: 'claim' });
    if (effect.type === 'flag')
      this.sessions.find(({ seat }) => seat === effect.seat).handle({ type: 'resign' });
    if (effect.type === 'put-out')
      this.sessions.find(({ seat }) => seat === effect.seat).handle({ type: 'put-out', seats: effect.seats });
    if (effect.type === 'tell') {
      const target = this.peers.find(({ key }) => key === effect.to);
      const event = { type: 'message', message: effect.message, from: this.key };
      if (target) this.world.network.push({ target, event });
    }
    if (effect.type !== 'close') return;
    this.describe();
    if (effect.removes && this.entry?.holder === this) this.device.remove(this.entry);
    this.close();
  }
}
