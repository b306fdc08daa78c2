import { openChannel } from '../../channel/protocol/channel.ts';
import { needsAct } from '../../channel/protocol/facts.ts';
import { unheardSeats } from '../../channel/protocol/letters.ts';
import { wishers } from '../../channel/protocol/putting-out.ts';
import { statusOf } from '../../channel/protocol/status.ts';
import { transition } from '../../channel/protocol/transition.ts';
import { drive } from '../../channel/session/cryptography.ts';
import { holdersOf } from '../../channel/table/life/holders.ts';
import { prepareAutomatic, prepareChoice } from '../../src/engine/prepare.ts';
import { encode, seatsWith } from '../../src/index.ts';
import { answerWith, tokenKeys } from '../simulator/keys.ts';
import { checkOwnCall } from './audit.ts';

const CALLS_AT_ONCE = 8;
/** All that a status message can change of a view. */
const HEARD = [({ leaveHeard }) => leaveHeard, ({ resigning }) => resigning, unheardSeats, wishers];

/** One seat of a tab, around the real protocol function. */
export class Session {
  due = [];
  isOpen = true;

  constructor(tab, seat, disk) {
    const { world, record } = tab;
    const { terms } = record.start;
    Object.assign(this, { tab, world, seat, disk, terms, holders: holdersOf(record) });
    this.answer = answerWith(tokenKeys, seat);
    this.channel = openChannel(world.ledger.chainOf(terms).match, seat, disk.saved);
    this.routes = this.holders.map((_, other) => (other === seat ? 'local' : 'gone'));
    if (disk.saved?.firm) this.read();
  }

  get view() {
    const { channel, seat, routes, failure } = this;
    this.shown ??= Object.assign(statusOf(channel), { seat, routes, failure, canChoose: needsAct(channel) });
    return this.shown;
  }

  /** Returns whether the event was taken. */
  handle(event) {
    const { tab, disk } = this;
    if (!this.isOpen || !tab.isOpen) return false;
    const { channel, effects } = drive(transition(this.channel, event), this.answer);
    if (effects[0]?.type === 'refused') return false;
    const isIdle = event.type === 'tick' || event.message?.type === 'status';
    if (!isIdle || HEARD.some((fact) => fact(channel) !== fact(this.channel))) this.shown = undefined;
    if (effects[0]?.type === 'store') {
      if (!tab.survives()) return true;
      this.shown = undefined;
      this.failure = tab.leaseFault();
      if (this.failure) return true;
      disk.saved = effects[0].saved;
      for (const { commitment, bytes } of effects[0].secrets) disk.secrets.set(commitment, bytes);
      this.world.progress++;
    }
    this.channel = channel;
    this.due = effects.find(({ type }) => type === 'transact')?.calls ?? [];
    for (const effect of effects) if (effect.type === 'send' && tab.survives()) this.send(effect);
    return true;
  }

  send({ message, to }) {
    const { tab, seat: from } = this;
    if (tab.device.isHostile) return;
    for (const [seat, key] of this.holders.entries()) {
      const target = key === tab.key ? tab : tab.peers.find((peer) => peer.key === key);
      if (target && seat !== from && (to ?? seat) === seat)
        this.world.network.push({ target, seat, event: { type: 'message', message, from } });
    }
  }

  seeRoutes() {
    const { key: own, peers } = this.tab;
    this.routes = this.holders.map((key) =>
      key === own ? 'local' : peers.some((peer) => peer.key === key) ? 'relay' : 'gone',
    );
    this.handle({ type: 'present', seats: seatsWith(this.routes.map((route) => route !== 'gone')) });
  }

  /** The choice follows from the table's `style` and the turn alone, so that two runs can be compared. */
  act() {
    if (!needsAct(this.channel)) return;
    const { match, position, saved } = this.channel;
    const { seat, disk, world } = this;
    const { turn, state } = saved.firm;
    const { game, number: channel } = match;
    const standpoint = { kit: { game }, channel, position, seat, secrets: disk.secrets };
    const entropy = () => BigInt(1 + 4 * turn + seat);
    const amount = 1 + ((world.scenario.style + 3 * turn + seat) % 7);
    const { input, secrets } =
      prepareAutomatic(standpoint, entropy) ?? prepareChoice(standpoint, { amount }, entropy);
    this.handle({ type: 'act', turn, state, input: encode(game.stepInput, input), secrets });
  }

  read() {
    if (this.terms.chainId === 0 || this.tab.device.isOffline || this.channel.saved.closing) return;
    const { view } = this.world.ledger.chainOf(this.terms);
    if (view !== this.channel.chain) this.handle({ type: 'chain', view });
  }

  /** Reads the chain, and sends what is due. */
  attend() {
    const { tab, world, terms, seat } = this;
    const isMined = (call) => {
      if (!tab.survives() || !world.ledger.send(tab.device.purse, terms, seat, call)) return false;
      checkOwnCall(this, call);
      return true;
    };
    for (let sent = 0; sent < CALLS_AT_ONCE; sent++) {
      this.read();
      if (!this.isOpen || this.failure || tab.device.isOffline || !this.due.some(isMined)) return;
    }
  }
}
