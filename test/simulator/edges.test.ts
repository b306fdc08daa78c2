import { expect, test } from 'vitest';
import { mustStay } from '../../channel/display/told.ts';
import { resultDigest } from '../../channel/model/digests.ts';
import { bareStanding } from '../../channel/model/standing.ts';
import { evidenceOf } from '../../channel/protocol/facts.ts';
import { statusOf } from '../../channel/protocol/status.ts';
import { stepEntries } from '../../channel/transcript/history.ts';
import { tokenKeys } from './keys.ts';
import { WINDOW, World } from './world.ts';

function funded(seats, coalition) {
  const world = new World({ seats, coalition });
  world.flow(0);
  for (const client of [...world.clients, ...world.clients]) client.attend();
  return world;
}

/** Seat 0 has claimed the game at turn 0, and the refute window has run out. */
function forced(seats, coalition) {
  const world = funded(seats, coalition);
  world.clients[0].handle({ type: 'claim' });
  world.clients[0].attend();
  world.chain.pass(WINDOW);
  for (const client of world.clients) client.read();
  return world;
}

const dueOf = (client) => client.due.map(({ call }) => call);

test('a concession that can no longer be settled does not show as a win', () => {
  const { clients, match } = forced(2, 0b10);
  const result = { epoch: 0, shares: [1, 0] };
  const signature = tokenKeys.signAccount(1, resultDigest(match.terms, match.id, result));
  clients[0].handle({ type: 'message', from: 1, message: { type: 'result', seat: 1, result, signature } });
  expect(statusOf(clients[0].channel)).toMatchObject({ phase: 'forced', ending: undefined });
  expect(clients[0].disk.log.filter(({ type }) => type === 'result')).toEqual([]);
});

test.each([
  ['a minute', (world) => world.chain.pass(60)],
  ['a reload', (world) => world.clients[0].restart()],
  [
    'the input of a seat that has not signed it',
    ({ clients: [, other] }) => {
      other.handle({ type: 'present', seats: 0 });
      other.attend();
    },
  ],
])('an input that waits for a Resume is played after %s', (_, interrupt) => {
  const world = forced(2, 0b10);
  const [own, other] = world.clients;
  for (const client of [other, own]) client.attend();
  expect(own.channel.saved).toMatchObject({ resume: expect.anything(), answer: expect.anything() });
  expect(dueOf(own)).toEqual([]);
  interrupt(world);
  own.read();
  expect(dueOf(own)).toEqual(['play']);
});

test("a stake comes back when a reorganisation drops another seat's deposit", () => {
  const { clients, chain } = funded(2, 0b10);
  expect(clients[0].channel.saved.funded).toBe(true);
  chain.view = { ...chain.view, paid: 0b01 };
  chain.pass(WINDOW);
  clients[0].attend();
  expect(chain.refunded).toBe(0b01);
  clients[0].read();
  expect(statusOf(clients[0].channel).ending.kind).toBe('expired');
});

test('a step that a reorganisation replaces is replaced in the log', () => {
  const { clients, chain, promises } = forced(2, 0b10);
  // The promises take every block as final.
  promises.stored = () => {};
  for (const client of clients) client.attend();
  const [own] = clients;
  own.read();
  const [step] = chain.view.steps;
  const replaced = { ...step, transaction: '0x99' };
  own.handle({ type: 'chain', view: { ...chain.view, steps: [replaced] } });
  expect(stepEntries(own.disk.log).at(-1)).toMatchObject({ turn: 1, transaction: '0x99' });
});

test('a seat that only looks in takes the step that the last mover has left to it', () => {
  const world = forced(2, 0b10);
  const [own, other] = world.clients;
  own.attend();
  other.read();
  other.act(1);
  world.submit(1, other.due[0]);
  own.read();
  expect(dueOf(own)).toEqual([]);
  world.chain.pass(WINDOW);
  own.restart();
  own.read();
  expect(dueOf(own)).toEqual(['advance']);
});

test.each([
  ['a later state', (state) => state],
  ['bytes that are no state', () => Uint8Array.of(1)],
])('a seat that timed out sees the game close, after the others disputed %s', (_, stateFrom) => {
  const world = forced(3, 0b011);
  const [first, second, late] = world.clients;
  // It stays away for a whole window, so it is promised nothing.
  world.promises.seats[2].isOut = true;
  for (const client of [first, second]) client.attend();
  world.chain.pass(WINDOW);
  first.attend();
  second.read();
  world.deliver(world.network.findLast(({ message, to }) => message.type === 'resume' && to === 0));
  first.attend();
  const { view } = world.chain;
  expect(view).toMatchObject({ epoch: 1, resumed: { out: 0b100 } });

  // The adjudicator takes any state that the seats still playing have signed.
  const state = stateFrom(view.resumed.state);
  const step = { ...view.steps[0], epoch: 1, turn: 9, before: state, after: state, timedOut: 0b010 };
  const closing = world.chain.close('adjudicated', [1, 0, 0]);
  world.chain.view = { ...view, ...closing, steps: [...view.steps, step] };
  late.read();
  expect(statusOf(late.channel).phase).toBe('closed');
  expect(stepEntries(late.disk.log).map(({ turn }) => turn)).toEqual([0, 1]);
});

test('a seat whose resignation is raised and resumed from behind its back still logs that step', () => {
  const world = funded(3, 0b110);
  const [resigner, raiser] = world.clients;
  world.flow(0);
  world.request(resigner, { type: 'resign' });
  while (resigner.channel.saved.next?.turn !== 2) world.flow(0);
  world.submit(0, { call: 'dispute', ...evidenceOf(resigner.channel.saved.firm, []) });
  resigner.attend();
  world.flow(0);
  raiser.attend();
  world.chain.pass(WINDOW);
  expect(world.do(['call resume', 0, 0])).toBe(true);
  resigner.read();
  expect(stepEntries(resigner.disk.log).map(({ turn }) => turn)).toEqual([0, 1, 2]);
  expect(statusOf(resigner.channel)).toMatchObject({ phase: 'out', released: true });
});

test('a seat that has yet to refute a stale state is not told that it may leave', () => {
  const world = funded(2, 0b10);
  const [own] = world.clients;
  const stale = evidenceOf(own.channel.saved.firm, []);
  for (let round = 0; round < 4; round++) world.flow(0);
  world.submit(1, { call: 'dispute', ...stale });
  const mayLeave = () =>
    !mustStay({
      ...bareStanding('refuting', []),
      risk: 'stake',
      returnWithin: WINDOW,
      isSending: statusOf(own.channel).isSending,
    });
  own.read();
  expect(mayLeave()).toBe(false);
  own.attend();
  expect(mayLeave()).toBe(true);
});
