import { matchOf } from '../../channel/protocol/match.ts';
import { has, only, seatList } from '../../src/index.ts';
import game from '../engine/auction/rules.ts';
import { ChainModel } from './chain-model.ts';
import { Client } from './client.ts';
import { Coalition } from './coalition.ts';
import { finish } from './finish.ts';
import { tokenKeys } from './keys.ts';
import { broken, Promises } from './promises.ts';
import { RelayModel } from './relay-model.ts';

export const WINDOW = 400;
/** An honest seat is online at least this often: once in each half of a window. */
const AWAY = 180;
const MAX_JUMP = 140;

function matchFor(count, stake, chainId) {
  const filler = (bytes, digit = 1) => `0x${`${digit}`.repeat(2 * bytes)}`;
  const seats = Array.from({ length: count }, (_, seat) => ({
    name: '',
    key: filler(32, seat),
    account: filler(20, seat),
    payout: filler(20),
  }));
  const [adjudicator, referee, nonce] = [filler(20), filler(20), filler(32)];
  const windows = { fundingDeadline: WINDOW, refuteWindow: WINDOW, moveWindow: WINDOW };
  return matchOf(game, {
    version: 1,
    game: game.name,
    options: {},
    chainId,
    adjudicator,
    referee,
    keyHashes: [],
    nonce,
    ...windows,
    stake,
    seats,
  });
}

const TABLES = { staked: [1000n, 1], unstaked: [0n, 1], chainless: [0n, 0] };
const matches = Object.fromEntries(
  Object.entries(TABLES).map(([name, terms]) => [name, [2, 3, 4].map((count) => matchFor(count, ...terms))]),
);

/** Clients, a network, a mempool and a chain, moved one action at a time. */
export class World {
  network = [];
  mempool = [];
  relay = new RelayModel();

  /** With `isByMail`, no two seats are ever online together. */
  constructor(
    { seats, coalition, table = 'staked', isByMail = false, scapegoat = 0 },
    { match = matches[table][seats - 2], keys = tokenKeys, start = 0 } = {},
  ) {
    let drawn = 0n;
    Object.assign(this, { match, keys, isByMail, scapegoat, entropy: () => ++drawn });
    this.chain = new ChainModel(match, keys, start);
    this.coalition = coalition % this.chain.all;
    this.honest = seatList(this.chain.all & ~this.coalition);
    this.promises = new Promises(this);
    this.enemy = new Coalition(this);
    this.clients = match.terms.seats.map((_, seat) =>
      Object.assign(new Client(this, seat), { attendedAt: start }),
    );
  }

  post(client, message, to) {
    const { seat: from, channel, disk } = client;
    const turn = message.type === 'input' ? message.turn + 1 : message.turn;
    const signsState =
      message.type === 'signature' ||
      (message.type === 'input' && !channel.saved.inputs[message.seat]?.signature);
    const held = [channel.saved.next, channel.saved.firm, ...disk.log.slice(-3)];
    const signedState = signsState
      ? held.find((state) => state?.turn === turn && state.signatures?.[message.seat] === message.signature)
      : undefined;
    if (message.seat === from && signedState) this.promises.signed(from, signedState);
    if (message.seat === from && message.type === 'input')
      this.promises.disclosed(from, message.turn, message.input);
    if (this.coalition) this.enemy.hear(message, signedState);
    if (client.isMuted || this.isByMail) return;
    for (const seat of this.match.terms.seats.keys())
      if (seat !== from && (to ?? seat) === seat) this.network.push({ message, from, to: seat });
  }

  deliver({ message, from, to }) {
    this.clients[to].handle({ type: 'message', message, from });
  }

  submit(sender, call) {
    if (this.match.terms.chainId === 0) return false;
    const before = this.chain.view;
    if (call.call === 'play') this.promises.disclosed(sender, call.turn, call.input);
    const mined = this.chain.submit(sender, call);
    if (mined) this.promises.mined(call, before);
    return mined;
  }

  passTime(seconds) {
    for (const seat of this.honest) {
      if (this.chain.view.now + seconds - this.clients[seat].attendedAt > AWAY) this.clients[seat].attend();
    }
    this.chain.pass(seconds);
  }

  /** One round of a working network: each seat gives its input, and what is in flight arrives. */
  flow(amount) {
    for (const client of this.clients) {
      const choice = 1 + ((amount + 3 * client.seat) % 7);
      if (this.isByMail) client.visit(choice);
      else client.act(choice);
    }
    for (const parcel of this.network.splice(0)) this.deliver(parcel);
  }

  request(client, event) {
    const watched = this.promises.seats[client.seat];
    if (event.type === 'resign') watched.resigned = true;
    if (event.agrees) watched.offered = true;
    if (event.type === 'put-out') watched.wished |= event.seats;
    client.handle(event);
    if (this.isByMail) client.writeMail();
  }

  do([action, who, variant]) {
    const client = this.clients[who % this.clients.length];
    const { members } = this.enemy;
    const member = members[who % members.length];
    const [verb, kind] = action.split(' ');
    const take = (pool, count) => (pool.length > 0 ? pool.splice(variant % pool.length, count) : []);
    switch (verb) {
      case 'flow':
        return this.flow(variant);
      case 'deliver':
        return take(this.network, 1).map((parcel) => this.deliver(parcel));
      case 'duplicate':
        return take(this.network, 1).map((parcel) => this.network.push(parcel, parcel));
      case 'lose':
        return take(this.network, 1 + (who % 3));
      case 'act':
        return client.act(1 + (variant % 7));
      case 'tick':
      case 'resign':
      case 'claim':
        return this.request(client, { type: verb });
      case 'offer':
        return this.request(client, { type: verb, agrees: variant % 4 > 0 });
      case 'put-out': {
        const seats = kind === 'any' ? variant % this.chain.all : only(this.scapegoat % this.clients.length);
        const asking = kind === 'all' ? this.clients : [client];
        this.isSplit ||= kind === 'any';
        return asking.map((each) => has(seats, each.seat) || this.request(each, { type: verb, seats }));
      }
      case 'visit':
        return client.visit(1 + (variant % 7));
      case 'fetch':
        return client.readMail();
      case 'close':
        return client.writeMail();
      case 'relay':
        return this.relay.spoil(kind, variant);
      case 'read':
        return client.read();
      case 'attend':
        return (kind ? this.clients : [client]).map((each) => each.attend());
      case 'broadcast':
        return client.isMuted || this.mempool.push(...client.due.map((call) => [client.seat, call]));
      case 'mine':
        return take(this.mempool, 1).map(([sender, call]) => this.submit(sender, call));
      case 'wait':
        return this.passTime(kind ? MAX_JUMP : 1 + (variant % MAX_JUMP));
      case 'crash':
        return variant % 5 === 4 ? client.restart() : Object.assign(client, { crashAfter: variant % 5 });
      case 'mute':
        return member === undefined || Object.assign(this.clients[member], { isMuted: variant % 3 > 0 });
      case 'hush':
        for (const seat of members) this.clients[seat].isMuted = true;
        return Object.assign(this, {
          network: this.network.filter(({ from }) => !has(this.coalition, from)),
        });
      case 'forge': {
        const to = this.honest[variant % this.honest.length];
        const message =
          member !== undefined && this.enemy.forge(kind, this.clients[to].channel, member, variant >> 2);
        return message && this.deliver({ message, from: member, to });
      }
      case 'call': {
        const call = member !== undefined && this.enemy.call(kind, member, variant);
        return call && this.submit(member, call);
      }
    }
  }
}

/** Throws a `BrokenPromise`, or returns the world as the scenario leaves it. */
export function simulate(scenario, setting) {
  const world = new World(scenario, setting);
  try {
    for (const action of scenario.actions) world.do(action);
    finish(world, scenario.fallsSilent, MAX_JUMP);
  } catch (error) {
    if (!/secret of this seat is missing/.test(error.message)) throw error;
    broken(6, '?', 'it committed to a secret that it no longer has');
  }
  return world;
}
