import { usesChain } from '../../channel/protocol/absence.ts';
import { openChannel } from '../../channel/protocol/channel.ts';
import { needsAct } from '../../channel/protocol/facts.ts';
import { hasNewsFor, letterTo, unheardSeats } from '../../channel/protocol/letters.ts';
import { transition } from '../../channel/protocol/transition.ts';
import { drive } from '../../channel/session/cryptography.ts';
import { openCommitments, prepareAutomatic, prepareChoice } from '../../src/engine/prepare.ts';
import { encode, everyone } from '../../src/index.ts';
import { answerWith } from './keys.ts';

export const PATIENCE = 150;

/** One seat's runner around the real protocol function: a disk, and a way to crash between any two effects. */
export class Client {
  disk = { saved: undefined, log: [], secrets: new Map() };
  /** How many effects of its next productive event it does before it crashes. */
  crashAfter = Infinity;
  due = [];
  /** A seat of the coalition may keep its messages and transactions to itself. */
  isMuted = false;

  constructor(world, seat) {
    Object.assign(this, { world, seat });
    this.answer = answerWith(world.keys, seat);
    this.restart();
  }

  restart() {
    const { match } = this.world;
    // With no stake, nobody goes to the chain unasked.
    const patience = match.terms.stake > 0n ? PATIENCE : Infinity;
    this.channel = openChannel(match, this.seat, this.disk.saved, patience);
    this.due = [];
    this.crashAfter = Infinity;
    this.handle({ type: 'present', seats: this.world.isByMail ? 0 : everyone(match.terms.seats.length) });
  }

  /** Returns whether the event was taken. */
  handle(event) {
    const { world, disk } = this;
    const { channel, effects } = drive(transition(this.channel, event), this.answer);
    if (effects[0]?.type === 'refused') return false;
    const crashAt = effects.some(({ type }) => type === 'store') ? this.crashAfter : Infinity;
    this.channel = channel;
    this.due = [];
    for (const effect of effects.slice(0, crashAt)) {
      if (effect.type === 'store') {
        disk.saved = effect.saved;
        disk.log.push(...effect.entries);
        for (const { commitment, bytes } of effect.secrets) disk.secrets.set(commitment, bytes);
        world.promises.stored(this, effect);
      }
      if (effect.type === 'send') world.post(this, effect.message, effect.to);
      if (effect.type === 'transact') {
        this.due = effect.calls;
        world.promises.intends(this, effect.calls);
      }
    }
    if (crashAt !== Infinity) this.restart();
    return true;
  }

  prepare(position, amount) {
    const { match, entropy } = this.world;
    const standpoint = {
      kit: { game: match.game },
      channel: match.number,
      position,
      seat: this.seat,
      secrets: this.disk.secrets,
    };
    return prepareAutomatic(standpoint, entropy) ?? prepareChoice(standpoint, { amount }, entropy);
  }

  canOpen(position) {
    return openCommitments({ game: this.world.match.game }, position, this.seat).every((commitment) =>
      this.disk.secrets.has(commitment),
    );
  }

  act(amount) {
    if (!needsAct(this.channel)) return false;
    const { position, saved, match } = this.channel;
    // A seat of the coalition may have committed to something that it can't open.
    if (!this.world.honest.includes(this.seat) && !this.canOpen(position)) return false;
    const { input, secrets } = this.prepare(position, amount);
    const bytes = encode(match.game.stepInput, input);
    this.world.promises.chose(this, saved.firm.turn, bytes);
    return this.handle({
      type: 'act',
      turn: saved.firm.turn,
      state: saved.firm.state,
      input: bytes,
      secrets,
    });
  }

  read() {
    if (usesChain(this.channel)) this.handle({ type: 'chain', view: this.world.chain.view });
  }

  get others() {
    return [...this.world.match.terms.seats.keys()].filter((seat) => seat !== this.seat);
  }

  readMail() {
    for (const from of this.others)
      for (const message of this.world.relay.read(from, this.seat))
        this.handle({ type: 'message', message, from });
  }

  writeMail() {
    const { channel, others } = this;
    if (this.isMuted || !(unheardSeats(channel) || others.some((to) => hasNewsFor(channel, to)))) return;
    for (const to of others) this.world.relay.write(this.seat, to, letterTo(channel, to));
  }

  /** Opens the game with nobody else there, does all that can be done, and closes it. */
  visit(amount) {
    const { crashAfter, channel, disk } = this;
    const { saved } = disk;
    this.restart();
    this.crashAfter = crashAfter;
    this.attend();
    this.readMail();
    // A player remembers how long the others have kept them waiting, though old mail is read as new.
    if (disk.saved === saved) this.channel = { ...this.channel, waitingSince: channel.waitingSince };
    do this.attend();
    while (this.act(amount));
    this.writeMail();
  }

  /** Being online: reads the chain, answers what it is asked there, and sees its transactions mined. */
  attend() {
    do {
      // A crash doesn't end the visit: the seat starts again, and reads again.
      do {
        this.read();
        if (this.channel.saved.disputed) this.act(1 + this.seat);
      } while (!this.channel.chain && !this.channel.unfollowed && usesChain(this.channel));
    } while (!this.isMuted && this.due.some((call) => this.world.submit(this.seat, call)));
    this.attendedAt = this.world.chain.view.now;
  }
}
