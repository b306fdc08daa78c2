// With no stake, a put-out, a dispute and an ending can begin at once.
import { expect, test } from 'vitest';
import { evidenceOf } from '../../channel/protocol/facts.ts';
import { statusOf } from '../../channel/protocol/status.ts';
import { finish } from './finish.ts';
import { crossingOf, search } from './scenarios.ts';
import { WINDOW, World } from './world.ts';

function deliver(world, from, to) {
  world.clients[from].handle({ type: 'tick' });
  for (const parcel of world.network.splice(0))
    if (parcel.from === from && parcel.to === to) world.deliver(parcel);
}

/** These seats hear all from each other. What else is under way is lost. */
function talk(world, seats) {
  for (const seat of seats) world.clients[seat].handle({ type: 'tick' });
  while (world.network.length > 0)
    for (const parcel of world.network.splice(0))
      if (seats.includes(parcel.from) && seats.includes(parcel.to)) world.deliver(parcel);
}

/** Seats 0 and 2 wish to put seat 1 out. Seat 0 has signed that, and seat 2 has heard nothing of it. */
function halfSigned() {
  const world = new World({ seats: 3, coalition: 0, table: 'unstaked' });
  const [signer, absent, other] = world.clients;
  world.flow(0);
  const opening = evidenceOf(signer.channel.saved.firm, []);
  for (let round = 0; round < 2; round++) world.flow(0);
  for (const client of [signer, other]) world.request(client, { type: 'put-out', seats: 0b010 });
  deliver(world, 2, 0);
  expect(signer.channel.saved).toMatchObject({ puttingOut: { turn: 1 }, firm: { turn: 1 } });
  return { world, signer, absent, other, opening };
}

function signatureOf({ seat, channel }) {
  const { epoch, turn, signatures } = channel.saved.next;
  return { type: 'signature', epoch, turn, seat, signature: signatures[seat] };
}

function claim(client) {
  expect(client.handle({ type: 'claim' })).toBe(true);
  client.attend();
}

test('1,000 games in which they cross break no promise', () => {
  expect(search({ games: 1000, seed: 2, family: crossingOf })).toBeUndefined();
});

test('a seat that has signed follows one that went to the chain instead, and all end with the chain’s result', () => {
  const { world, signer, other } = halfSigned();
  claim(other);
  signer.read();
  expect(statusOf(signer.channel).phase).toBe('playing');
  deliver(world, 2, 0);
  expect(statusOf(signer.channel).phase).toBe('refuting');

  finish(world, false, 100);
  for (const client of [...world.clients, ...world.clients]) {
    world.chain.pass(30);
    client.attend();
  }
  expect(world.chain.view.steps.filter(({ timedOut }) => timedOut)).toEqual([]);
  for (const { channel } of world.clients)
    expect(statusOf(channel).outcome).toMatchObject({
      kind: 'rules',
      shares: world.chain.view.closing.shares,
    });
});

test('the seat that is named can’t undo a put-out by a dispute, since the others may hold it whole', () => {
  const { world, signer, absent, other } = halfSigned();
  deliver(world, 0, 2);
  expect(statusOf(other.channel)).toMatchObject({ epoch: 1, putOut: 0b010 });
  absent.act(1);
  claim(absent);
  signer.read();
  deliver(world, 1, 0);
  expect(signer.disk.saved.disputed).toBe(false);
  deliver(world, 0, 2);
  for (const parcel of world.network.splice(0)) world.deliver(parcel);
  expect(statusOf(signer.channel)).toMatchObject({ phase: 'playing', epoch: 1, putOut: 0b010 });
});

test('a seat whose put-out lacks a signature still refutes a stale state', () => {
  const { world, signer, opening } = halfSigned();
  world.submit(1, { call: 'dispute', ...opening });
  signer.attend();
  expect(world.chain.view.dispute.turn).toBe(1);
});

test('it follows no dispute that would take a move back', () => {
  const { world, signer, other, opening } = halfSigned();
  world.promises.seats[2].isOut = true;
  world.submit(1, { call: 'dispute', ...opening });
  world.chain.pass(WINDOW);
  for (const client of [signer, other]) client.read();
  deliver(world, 2, 0);
  expect(statusOf(signer.channel)).toMatchObject({ turn: 1, canPutOut: true });
});

test('a seat that has seen the dispute gives up after a reload only once it has read the chain again', () => {
  const { world, signer, other } = halfSigned();
  claim(other);
  signer.read();
  signer.restart();
  deliver(world, 2, 0);
  expect(signer.disk.saved.puttingOut).toBeDefined();
  signer.read();
  expect(statusOf(signer.channel).phase).toBe('refuting');
});

test('a seat that is timed out drops the draw that it had signed, though the others have resumed by then', () => {
  const world = new World({ seats: 3, coalition: 0, table: 'unstaked' });
  const [first, second, late] = world.clients;
  world.promises.seats[2].isOut = true;
  world.flow(0);
  for (const parcel of world.network.splice(0)) world.deliver(parcel);
  world.request(first, { type: 'offer', agrees: true });
  world.request(second, { type: 'offer', agrees: true });
  for (const parcel of world.network.splice(0)) if (parcel.to === 2) world.deliver(parcel);
  expect(late.disk.saved.result).toBeDefined();
  claim(first);
  while (world.chain.view.epoch === 0) {
    world.chain.pass(WINDOW / 4);
    for (const client of [first, second]) client.attend();
    talk(world, [0, 1]);
  }
  late.read();
  expect(statusOf(late.channel)).toMatchObject({ phase: 'out', expected: undefined });
});

/** Seat 1 has left. The others have signed a draw, which reaches only seat 1, and seat 2 then opens a dispute. */
function drawnAfterLeaving() {
  const world = new World({ seats: 3, coalition: 0, table: 'unstaked' });
  const [first, leaver, last] = world.clients;
  world.flow(0);
  world.request(leaver, { type: 'resign' });
  for (let round = 0; round < 3; round++) world.flow(0);
  talk(world, [0, 1, 2]);
  for (const client of [first, last]) world.request(client, { type: 'offer', agrees: true });
  const results = [];
  while (world.network.length > 0)
    for (const parcel of world.network.splice(0))
      if (parcel.message.type !== 'result') world.deliver(parcel);
      else if (parcel.to === 1) results.push(parcel);
  world.deliver(results.find(({ from }) => from === 0));
  world.submit(2, { call: 'dispute', ...evidenceOf(last.channel.saved.firm, last.channel.saved.leaves) });
  return { world, first, leaver, completeDraw: () => world.deliver(results.find(({ from }) => from === 2)) };
}

test('a seat that has left takes no ending from a draw that a dispute has voided', () => {
  const { world, first, leaver, completeDraw } = drawnAfterLeaving();
  leaver.read();
  completeDraw();
  expect(statusOf(leaver.channel).expected.unsigned).toBe(0);
  world.chain.pass(WINDOW);
  finish(world, false, 100);
  expect(statusOf(first.channel).outcome.kind).toBe('rules');
  expect(statusOf(leaver.channel)).toMatchObject({ outcome: undefined, expected: undefined });
});

test('a seat that has left settles a draw that it has taken as final', () => {
  const { world, leaver, completeDraw } = drawnAfterLeaving();
  completeDraw();
  leaver.attend();
  expect(world.chain.view.closing).toMatchObject({ kind: 'settled', shares: [1, 0, 1] });
});

test('a seat that comes to the chain too late ends the dispute itself', () => {
  const { world, signer, absent, other } = halfSigned();
  claim(other);
  world.chain.pass(WINDOW);
  for (const client of [absent, other]) client.attend();
  world.chain.pass(WINDOW);
  signer.read();
  deliver(world, 2, 0);
  expect(signer.due.map(({ call }) => call)).toEqual(['timeout']);
});

test('a seat whose resignation is whole only at its own end is timed out, and takes the chain’s result', () => {
  const world = new World({ seats: 3, coalition: 0, table: 'unstaked' });
  const [signer, leaver, claimant] = world.clients;
  world.flow(0);
  world.request(leaver, { type: 'resign' });
  world.flow(0);
  for (const client of [signer, leaver]) world.request(client, { type: 'put-out', seats: 0b100 });
  deliver(world, 1, 0);
  for (const from of [0, 2]) world.deliver({ from, to: 1, message: signatureOf(world.clients[from]) });
  claim(claimant);
  for (let wait = 0; wait < 7; wait++) world.passTime(WINDOW / 3);
  finish(world, false, 100);
  expect(leaver.disk.saved.leaves[1]).toBeDefined();
  expect(world.chain.view.steps).toMatchObject([{ timedOut: 0b011 }]);
  for (const { channel } of world.clients) expect(statusOf(channel).outcome.shares).toEqual([0, 0, 1]);
});

test('a seat is put out only once', () => {
  const { world, other } = halfSigned();
  deliver(world, 0, 2);
  expect(other.handle({ type: 'put-out', seats: 0b010 })).toBe(false);
  expect(other.handle({ type: 'put-out', seats: 0b011 })).toBe(true);
});

/** Seat 0 alone is awaited, and every seat knows it. */
function atPick(seats) {
  const world = new World({ seats, coalition: 0, table: 'chainless' });
  while (world.clients[0].channel.position.state.phase !== 'pick') {
    for (const client of world.clients) client.act(client.seat === 0 ? 5 : 1);
    talk(world, [...world.clients.keys()]);
  }
  return world;
}

test('a seat that is put out, and has yet to forfeit, can’t hold the others in a draw', () => {
  const world = atPick(3);
  const [first, absent, last] = world.clients;
  for (const client of [first, last]) world.request(client, { type: 'put-out', seats: 0b010 });
  talk(world, [0, 2]);
  world.request(absent, { type: 'offer', agrees: true });
  for (const parcel of world.network.splice(0)) world.deliver(parcel);
  for (const client of [first, last]) world.request(client, { type: 'offer', agrees: true });
  finish(world, false, 100);
  expect(statusOf(first.channel).outcome).toMatchObject({ kind: 'rules', shares: { 1: 0 } });
});

test('a seat that resigns after putting the other out waits for no signature of that seat', () => {
  const world = atPick(2);
  const [own] = world.clients;
  world.request(own, { type: 'put-out', seats: 0b10 });
  world.request(own, { type: 'resign' });
  expect(statusOf(own.channel).outcome).toMatchObject({ kind: 'forfeit' });
});

test.each([
  ['the draw, if that was whole first', [1, 2], 'agreed'],
  ['the put-out, if that was whole first', [0, 2], 'rules'],
])('seats that have signed both a draw and a put-out end by %s', (_, first, kind) => {
  const world = atPick(3);
  const [signer, absent, other] = world.clients;
  world.request(absent, { type: 'offer', agrees: true });
  for (const parcel of world.network.splice(0)) world.deliver(parcel);
  for (const client of [signer, other]) world.request(client, { type: 'offer', agrees: true });
  talk(world, [0, 2]);
  for (const client of [signer, other]) world.request(client, { type: 'put-out', seats: 0b010 });
  deliver(world, 2, 0);
  talk(world, [0, 1]);
  talk(world, first);
  finish(world, false, 100);
  for (const { channel } of [signer, other]) expect(statusOf(channel).outcome.kind).toBe(kind);
});

test('a draw that is signed in a dispute is final only once the chain has taken it', () => {
  const world = new World({ seats: 2, coalition: 0, table: 'unstaked' });
  const [own, other] = world.clients;
  for (let round = 0; round < 6; round++) world.flow(0);
  world.network.length = 0;
  world.request(own, { type: 'offer', agrees: true });
  for (const parcel of world.network.splice(0)) world.deliver(parcel);
  world.request(other, { type: 'offer', agrees: true });
  world.submit(1, { call: 'dispute', ...evidenceOf(other.channel.saved.firm, []) });
  own.read();
  deliver(world, 1, 0);
  talk(world, [0, 1]);
  expect(statusOf(own.channel)).toMatchObject({ outcome: undefined, expected: { unsigned: 0 } });
  own.attend();
  expect(statusOf(own.channel).outcome.shares).toEqual([1, 1]);
});
