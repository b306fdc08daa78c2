import { expect, test } from 'vitest';
import { describeStanding } from '../../channel/display/standing-words.ts';
import { secondsLeftAt } from '../../channel/model/time-control.ts';
import { spentAt } from '../../channel/table/life/game-clocks.ts';
import { begin, flow, quit } from './staging.ts';

const timed = (scenario = {}) =>
  begin({ stake: 0, chain: false, clock: { base: 60, increment: 2 }, ...scenario });
const shown = ({ standing, world }) => standing.times.map((time) => secondsLeftAt(time, world.now));

function wordsAt({ standing, world }) {
  const { headline, detail } = describeStanding(standing, { now: world.now });
  return `${headline}. ${detail}`;
}

/** With a tick in every second. While the network lags, nothing arrives. */
function wait(world, seconds, { lags = false } = {}) {
  for (let second = 0; second < seconds; second++) {
    world.pass(1);
    if (!lags) flow(world);
  }
}

function move(world, tab, { lags = false } = {}) {
  for (const session of tab.sessions) session.act();
  tab.showViews();
  if (!lags) flow(world);
}

function reload(world, { device, entry }, seconds) {
  device.crash();
  world.settleRooms();
  wait(world, seconds);
  const tab = device.reopen(entry);
  world.settleRooms();
  flow(world);
  return tab;
}

const say = (from, to, seats) =>
  to.post({ type: 'message', from: from.key, message: { type: 'time', seats } });

/** From now on the tab's own clocks never run, and it reports none. */
function tamper(tab) {
  const post = tab.post.bind(tab);
  tab.post = (event) => {
    tab.life = { ...tab.life, phase: { ...tab.life.phase, seatClocks: undefined } };
    return post(event);
  };
}

test('only the mover’s clock runs, a move earns its increment, and both sides show the same', () => {
  const [world, host, guest] = timed();
  wait(world, 10);
  expect([shown(host), shown(guest)]).toEqual(Array(2).fill([50, 60]));
  move(world, host);
  wait(world, 4);
  expect([shown(host), shown(guest)]).toEqual(Array(2).fill([52, 56]));
});

test('lag is charged to nobody', () => {
  const [world, host, guest] = timed();
  wait(world, 10);
  move(world, host, { lags: true });
  wait(world, 2, { lags: true });
  flow(world);
  expect([shown(host), shown(guest)]).toEqual(Array(2).fill([52, 60]));
});

test('proving is not charged, also if it outlasts the time that is left', () => {
  const [world, host, guest] = timed();
  for (const tab of [host, guest]) tab.record.proposal.keyHashes = ['0x01'];
  move(world, host);
  wait(world, 58);
  const [session] = guest.sessions;
  session.shown = { ...session.view, canChoose: false, proving: true };
  guest.showViews();
  wait(world, 8);
  expect([shown(host), shown(guest)]).toEqual(Array(2).fill([62, 2]));
  move(world, guest);
  expect([shown(host), shown(guest)]).toEqual(Array(2).fill([62, 4]));
});

test('a seat whose time runs out loses at once, by its own signature', () => {
  const [world, host, guest] = timed();
  wait(world, 59);
  expect(guest.standing.outcome).toBeUndefined();
  wait(world, 1);
  expect(guest.standing.outcome).toMatchObject({ shares: [0, 1], forfeit: { how: 'resigned' } });
  expect(wordsAt(host)).toBe('Player 1 won. You ran out of time.');
  expect(wordsAt(reload(world, guest, 5))).toBe('You won. Player 0 ran out of time.');
});

test('a reload gains the mover no time, and costs the other none', () => {
  const [world, first, second] = timed();
  wait(world, 5);
  const host = reload(world, first, 10);
  expect([shown(host), shown(second)]).toEqual(Array(2).fill([45, 60]));
  const guest = reload(world, second, 10);
  expect([shown(host), shown(guest)]).toEqual(Array(2).fill([35, 60]));
});

test('a seat that is away when its turn comes is charged, and is shown that on its return', () => {
  const [world, host, { device, entry }] = timed();
  device.crash();
  world.settleRooms();
  move(world, host);
  wait(world, 20);
  expect(shown(host)).toEqual([62, 43]);
  const guest = device.reopen(entry);
  world.settleRooms();
  wait(world, 3);
  expect([shown(host), shown(guest)]).toEqual(Array(2).fill([62, 40]));
});

test('a seat that has left is put out when its time is gone, with no button pressed', () => {
  const [world, host, guest] = timed();
  quit(world, host);
  wait(world, 62);
  expect(guest.standing.outcome).toBeUndefined();
  wait(world, 1);
  expect(guest.standing.outcome.forfeit).toEqual({ seats: 0b01, how: 'put-out' });
  expect(wordsAt(guest)).toBe('You won. Player 0 ran out of time.');
});

test('a client that stops its own clock gains only the allowance for lag', () => {
  const [world, host, guest] = timed();
  tamper(host);
  say(host, guest, [{ spent: 0, isRunning: false, moves: 1000 }]);
  wait(world, 65);
  expect(guest.standing.outcome.forfeit).toEqual({ seats: 0b01, how: 'put-out' });
});

test('a false account never makes a seat give up, and a false put-out is shown as the other’s word', () => {
  const [world, host, guest] = timed();
  wait(world, 10);
  say(guest, host, [{ spent: 600_000, isRunning: true, moves: 0 }]);
  tamper(guest);
  wait(world, 1);
  expect(host.standing).toMatchObject({ outcome: undefined, expected: undefined, resigned: 0 });
  guest.sessions[0].handle({ type: 'put-out', seats: 0b01 });
  wait(world, 1);
  expect(wordsAt(host)).toBe(
    'Player 1 won. You kept the game waiting too long. That rests on Player 1’s word: by this device, you had 0:48 left.',
  );
});

test('one of three can’t run another’s clock down', () => {
  const [world, host, second, third] = timed({ seats: ['me', 'open', 'open'] });
  say(third, host, [{ spent: 600_000, isRunning: true, moves: 0 }]);
  move(world, host);
  expect([shown(host), shown(second)]).toEqual(Array(2).fill([62, 60, 60]));
});

test.each([
  ['is offline', (world, { device }) => world.do(['offline', world.devices.indexOf(device), 0]), 1],
  ['has slept', () => {}, 100],
])('a client that %s charges nobody, and puts nobody out', (_, befall, step) => {
  const [world, host, guest] = timed();
  tamper(host);
  befall(world, guest);
  for (let passed = 0; passed < 100; passed += step) world.pass(step);
  expect(guest.sessions[0].channel.saved.putOut).toBeUndefined();
  expect(spentAt(guest.life.phase.seatClocks[0].measured, world.now)).toBe(0);
});

test('with three seats, the others play on without one whose time has run out', () => {
  const [world, host, second] = timed({ seats: ['me', 'open', 'open'] });
  wait(world, 60);
  expect(wordsAt(host)).toMatch(/^You are out\. Your time ran out\./);
  expect(wordsAt(second)).toBe('Your move. Player 0 ran out of time.');
});

test('when both run out in one sealed step, they agree on one outcome', () => {
  const [world, host, guest] = timed({ game: 'auction' });
  while (host.standing.step !== 'seal') for (const tab of [host, guest]) move(world, tab);
  wait(world, 70);
  expect(host.standing.outcome).toBeDefined();
  expect(guest.standing.outcome).toEqual(host.standing.outcome);
});

test('a clock takes the place of the time for a move', () => {
  const [world, , guest] = timed({ clock: { base: 600, increment: 0 } });
  wait(world, 310);
  expect(guest.standing.actions).not.toContain('claim');
});

test('at one device, a covered seat’s clock stands still, and no move is taken back', () => {
  const [world, tab] = timed({ seats: ['me', 'me'] });
  tab.post({ type: 'covered', seats: 0b01 });
  wait(world, 100);
  tab.post({ type: 'covered', seats: 0 });
  wait(world, 10);
  expect(shown(tab)).toEqual([50, 60]);
  expect(tab.standing.actions).not.toContain('undo');
  const back = reload(world, tab, 50);
  wait(world, 1);
  expect(wordsAt(back)).toMatch(/ran out of time\.$/);
});

test('closing the page does not run a bot’s clock down', () => {
  const [world, tab] = timed({ seats: ['bot', 'me'] });
  expect(shown(reload(world, tab, 100))).toEqual([60, 60]);
});
