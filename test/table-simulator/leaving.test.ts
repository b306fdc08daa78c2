import { expect, test } from 'vitest';
import { transition } from '../../channel/table/life/transition.ts';
import { goAlong } from './buttons.ts';
import { endTables } from './ending.ts';
import { finish } from './jobs.ts';
import { begin, flow, quit, STAKED } from './staging.ts';
import { World } from './world.ts';

const payoutsOf = (world) => [...world.ledger.chains.values()][0].view.closing?.payouts;

test('a table takes a claim only once its standing offers one', () => {
  const [world, , guest] = begin({});
  expect(transition(guest.life, { type: 'claim' }, world.now).effects[0].type).toBe('refused');
  world.pass(300);
  expect(guest.post({ type: 'claim' })).toBe(true);
});

test('a finished table takes a rematch while it is still loading', () => {
  const [world, host] = begin({});
  flow(world, true);
  expect(host.device.takeOver(host.entry).post({ type: 'rematch' })).toBe(true);
});

test('a seat that is disputed before its opening is co-signed is not offered to resign', () => {
  const [world, host] = begin({ stake: 0, hostile: 1 });
  const [session] = host.sessions;
  world.ledger
    .chainOf(session.terms)
    .submit(1, { call: 'dispute', ...session.channel.saved.next, leaves: [] });
  flow(world);
  expect(host.standing.stage).toBe('refuting');
  expect(host.standing.actions).not.toContain('resign');
});

test('a host that has resigned claims for its bot', () => {
  const [world, host, guest] = begin({ seats: ['open', 'me', 'bot'] });
  host.sessions[0].handle({ type: 'resign' });
  quit(world, guest);
  endTables(world);
  expect(payoutsOf(world)).toEqual([0n, 0n, 3000n]);
});

test('a seat that resigns from a table of three keeps its key while the rules leave it a share', () => {
  const [world, host] = begin({ game: 'most', seats: ['me', 'open', 'open'] });
  host.sessions[0].handle({ type: 'resign' });
  flow(world);
  expect(host.standing.stage).toBe('out');
  expect(host.post({ type: 'delete' })).toBe(false);
});

test('a seat that the rules have put out with nothing can delete its table', () => {
  const [world, host] = begin({ seats: ['me', 'open', 'open'], style: 6 });
  host.sessions[0].act();
  flow(world);
  expect(host.standing.stage).toBe('out');
  expect(host.post({ type: 'delete' })).toBe(true);
});

test('a seat that is out keeps an outcome that it has only watched, through a crash at once', () => {
  const [world, host, ...guests] = begin({ seats: ['me', 'open', 'open'], style: 6, stake: 0, chain: false });
  flow(world, true);
  host.post({ type: 'share' });
  host.watch();
  const { outcome } = host.standing;
  expect(outcome).toEqual(guests[0].standing.outcome);
  expect(outcome.kind).toBe('rules');
  host.device.crash();
  const reopened = host.device.reopen(host.entry);
  flow(world);
  expect(reopened.standing.outcome).toEqual(outcome);
});

test('a host and a guest who put each other out both get their gas back, a bot of theirs too', () => {
  const [world, host, guest] = begin({ game: 'auction', seats: ['me', 'open', 'bot'], stake: 0 });
  guest.device.isOffline = true;
  world.settleRooms(true);
  world.pass(40);
  expect(host.post({ type: 'claim' })).toBe(true);
  quit(world, host);
  endTables(world);
  host.device.isGone = false;
  endTables(world);
  expect([host, guest].map(({ entry }) => entry.record.swept)).toEqual([true, true]);
});

test('of two seats that resign at once, the one that gets the pot keeps its key', () => {
  const [world, host, guest] = begin({});
  for (const { sessions } of [host, guest]) sessions[0].handle({ type: 'resign' });
  world.deliver(world.network.find(({ target, event }) => target === guest && event.message.result));
  guest.showViews();
  expect(guest.standing.expected.outcome.shares).toEqual([0, 1]);
  expect(guest.post({ type: 'delete' })).toBe(false);
});

test('a table that crashed before its leaving was stored does not say that it is leaving', () => {
  const [, host] = begin({ stake: 0, hostile: 1 });
  host.post({ type: 'leave' });
  host.describe();
  host.device.crash();
  expect(host.device.reopen(host.entry).standing.stage).toBe('starting');
});

test('a seat that is out with a share gets its stake back from a dispute that all others have left', () => {
  const [world, host, guest] = begin({ game: 'most', seats: ['open', 'me', 'bot'], style: 6 });
  quit(world, host);
  guest.sessions[0].act();
  endTables(world);
  expect(payoutsOf(world)).toEqual([1000n, 1000n, 1000n]);
});

test('a draw that is accepted after the last move gives way to that move', () => {
  const [world, host, guest] = begin({ stake: 0, chain: false });
  for (const { sessions } of [host, guest]) {
    sessions[0].act();
    flow(world);
  }
  guest.sessions[0].handle({ type: 'offer', agrees: true });
  world.deliver(world.network.shift());
  host.sessions[0].act();
  host.sessions[0].handle({ type: 'offer', agrees: true });
  flow(world);
  expect([host, guest].map(({ standing }) => standing.outcome?.kind)).toEqual(['rules', 'rules']);
});

test('a seat whose resignation the game may outrun keeps its key until the others are long gone', () => {
  const [world, , second, third] = begin({ seats: ['me', 'open', 'open'] });
  third.sessions[0].handle({ type: 'resign' });
  quit(world, second);
  world.pass(10);
  flow(world);
  expect(third.standing.actions).not.toContain('delete');
  world.pass(8 * 86_400);
  flow(world);
  expect(third.standing.actions).toContain('delete');
});

test('a seat that has resigned with a share is at risk until the chain has paid it', () => {
  const [world, host] = begin({ game: 'most' });
  host.sessions[0].handle({ type: 'resign' });
  world.flow(false);
  expect(host.standing).toMatchObject({ stage: 'settling', risk: 'stake', money: { atStake: 1000n } });
});

test('a local table offers no draw once the only seat that could offer it has finished', () => {
  const [world, tab] = begin({ game: 'most', seats: ['me', 'me'] });
  for (const session of tab.sessions) {
    session.act();
    flow(world);
  }
  tab.sessions[0].handle({ type: 'resign' });
  for (const parcel of world.network.splice(0)) world.deliver(parcel);
  tab.showViews();
  expect(tab.standing.actions).not.toContain('draw');
});

test('a game with no chain ends when an offer is accepted after its seat has resigned', () => {
  const [world, tab] = begin({ game: 'most', seats: ['me', 'bot'], stake: 0, chain: false });
  tab.sessions[0].handle({ type: 'offer', agrees: true });
  tab.sessions[0].handle({ type: 'resign' });
  flow(world);
  expect(tab.standing.outcome?.kind).toBe('abort');
});

test('a table that the host has told to start does so when a guest is back from a moment away', () => {
  const world = new World({ ...STAKED, manualStart: true });
  const [host, guest] = world.tabs;
  for (let round = 0; round < 6; round++) {
    for (const tab of world.tabs) for (const running of tab.jobs) finish(tab, running);
    if (guest.standing.actions.includes('accept')) goAlong(guest);
    world.do(['deliver', 100, 0]);
  }
  expect(host.post({ type: 'start' })).toBe(true);
  world.do(['offline', 1, 0]);
  finish(host, host.jobs[0]);
  world.do(['offline', 1, 0]);
  expect(host.jobs.map(({ job }) => job.job)).toEqual(['draft']);
});
