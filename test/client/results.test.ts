import { expect, test } from 'vitest';
import { alarmOf, badgeOf, describeStanding, standingOfLog, WINDOWS } from '../../channel/index.ts';
import { abandonDelay } from '../../channel/model/limits.ts';
import reversi from '../../games/reversi/rules.ts';
import { atStage, finished, STAKE as stake, useDevnet, wordsAt } from './devnet.ts';
import { invited, playTurns, seatTwo, underWay } from './platform.ts';

const devnet = useDevnet();
const { refuteWindow, moveWindow } = WINDOWS.live;

async function pair(plan = {}) {
  const [ann, ben] = [await devnet.player(), await devnet.player()];
  return { ann, ben, ...(await seatTwo(ann.client, ben.client, { stake, ...plan })) };
}

async function pass(table) {
  const [session] = table.sessions;
  const { turn } = await session.until(({ canChoose }) => canChoose);
  await session.play(true);
  await session.until((view) => view.turn > turn);
}

async function leaves(table, seenBy) {
  await table.close();
  await seenBy.until(({ standing }) => standing.away !== 0);
}

test('a draw that one seat has not signed is no ending, and its dispute shows its countdown', async () => {
  const { ann, ben, host, guest } = await pair();
  await playTurns([host, guest], 1);
  await host.sessions[0].offer('draw');
  await guest.until(({ standing }) => standing.offer !== undefined);
  await leaves(host, guest);
  await guest.sessions[0].offer('draw');
  expect(guest.sessions[0].view.ending).toBeUndefined();
  expect(guest.state.standing).toMatchObject({ stage: 'settling', outcome: undefined, risk: 'stake' });
  await guest.until(({ standing }) => standing.delivery === 'mailed' && !standing.isCatchingUp);
  expect(wordsAt(guest)).toMatch(
    /^Waiting for Ann to sign\. The draw is not final.* Keep this page open.*1 ETH/,
  );

  await devnet.pass(0, guest);
  await devnet.pass(30, guest);
  await atStage(guest, 'refuting');
  expect(wordsAt(guest)).toMatch(
    /Ann has not signed the result.* Play goes on in [45]:\d\d, and it is your move/,
  );
  await expect.poll(() => ben.client.list()).toMatchObject([{ phase: 'refuting', ending: undefined }]);
  expect(badgeOf((await ben.client.list())[0].standing, Date.now()).text).toMatch(/ · (9|10):\d\d$/);

  await devnet.pass(refuteWindow, guest);
  await guest.until(({ standing }) => standing.toChoose !== 0);
  expect(wordsAt(guest)).toMatch(/^Your move\. Play within [45]:\d\d/);
  await ann.client.close();
});

test('a draw that was accepted while its offerer was away is signed on their return, and ends the dispute', async () => {
  const { ann, ben, host, guest } = await pair();
  await playTurns([host, guest], 1);
  await host.sessions[0].offer('draw');
  await guest.until(({ standing }) => standing.offer !== undefined);
  expect(badgeOf(guest.state.standing, Date.now()).text).toMatch(/^Draw offered · [45]:\d\d$/);
  await leaves(host, guest);
  await guest.sessions[0].offer('draw');
  await devnet.pass(0, guest);
  await devnet.pass(30, guest);
  await atStage(guest, 'refuting');
  await Promise.all([finished(await ann.client.reopen(host.id)), finished(guest)]);
  expect(wordsAt(guest)).toMatch(/^A draw\. By agreement/);
  await Promise.all([ann.hasGained('0'), ben.hasGained('0')]);
});

test('a seat that resigns while the other is away never claims, and the other is paid on its return', async () => {
  const { ann, ben, host, guest } = await pair();
  await playTurns([host, guest], 1);
  await leaves(guest, host);
  await host.sessions[0].resign();
  await expect(host.sessions[0].claim()).rejects.toThrow('nothing-to-claim');
  for (let window = 0; window < 3; window++) await devnet.pass(moveWindow, host);
  expect(host.state.standing).toMatchObject({
    stage: 'settling',
    risk: undefined,
    actions: ['export', 'delete'],
  });
  expect(wordsAt(host)).toMatch(/^You resigned\. Ben has yet to sign that/);
  const back = await ben.client.reopen(guest.id);
  await Promise.all([finished(host), finished(back)]);
  await Promise.all([ann.hasGained('-1'), ben.hasGained('1')]);

  const { terms, entries, standing } = await ben.client.history(back.id);
  const told = (given) => describeStanding(given, { now: 0 });
  expect(told(standing)).toMatchObject({
    headline: 'You won',
    detail: 'Ann resigned. 2 ETH was paid to your wallet.',
  });
  expect(told(standingOfLog(reversi, { terms, entries }))).toMatchObject({
    headline: 'Ben won',
    detail: 'Ann resigned. 2 ETH went to Ben.',
  });
});

test('a claim shows its whole wait, and is not carried through once its seat has resigned', async () => {
  const { host, guest } = await pair();
  await playTurns([host, guest], 1);
  await leaves(guest, host);
  await host.sessions[0].claim();
  await atStage(host, 'refuting');
  expect(wordsAt(host)).toMatch(
    /^You have claimed the game\. Ben can still come back and move in the next (9|10):\d\d/,
  );
  expect(alarmOf(host.state.standing)).toMatch(/^Your claim is running/);
  await host.sessions[0].resign();
  for (let window = 0; window < 3; window++) await devnet.pass(moveWindow, host);
  expect(host.sessions[0].view).toMatchObject({ phase: 'forced', closing: undefined, turn: 1 });
});

test.each([
  ['resigning on one’s turn', ({ host }) => host.sessions[0].resign()],
  [
    'resigning out of turn',
    async ({ host, guest }) => {
      await pass(host);
      await host.sessions[0].resign();
      await guest.until(({ standing }) => standing.resigned === 0b01);
      await pass(guest);
    },
  ],
  [
    'vanishing',
    async (game) => {
      const { ann, host, guest } = game;
      await leaves(host, guest);
      await guest.sessions[0].claim();
      await atStage(guest, 'refuting');
      await devnet.pass(refuteWindow + moveWindow, guest);
      await finished(guest);
      game.host = await ann.client.reopen(host.id);
    },
  ],
])('%s pays what the game’s forfeit says', async (_, leave) => {
  const game = await pair({ game: 'chips' });
  await leave(game);
  await Promise.all([finished(game.host), finished(game.guest)]);
  await Promise.all([game.ann.hasGained('-0.05'), game.ben.hasGained('0.05')]);
  expect(wordsAt(game.host)).toMatch(
    /You (resigned|ran out of time)\. 0.95 ETH was paid to your wallet\. 1.05 ETH went to Ben/,
  );
});

test('what a resignation leaves a seat is not locked for good by one that never returns', async () => {
  const { ann, host, guest } = await pair({ game: 'chips' });
  await pass(host);
  await leaves(guest, host);
  await host.sessions[0].resign();
  const delay = abandonDelay(host.state.terms);
  await devnet.pass(0, host);
  await devnet.pass(delay, host);
  await atStage(host, 'refuting');
  await devnet.pass(refuteWindow + moveWindow + delay, host);
  await finished(host);
  await ann.hasGained('0');
});

test('an outcome of all zeros gives both stakes back at once', async () => {
  const { ann, ben, host, guest } = await pair({ game: 'chips', options: { pays: false } });
  for (const table of [host, guest, host, guest]) await pass(table);
  await Promise.all([finished(host), finished(guest)]);
  await Promise.all([ann.hasGained('0'), ben.hasGained('0')]);
  expect(wordsAt(host)).toMatch(/^Game called off\. Its rules could not finish it\. 1 ETH was paid/);
});

test('an aborted game is told as that, also from its log', async () => {
  const { ann, host, guest } = await pair();
  await host.sessions[0].offer('abort');
  await Promise.all([finished(host), finished(guest)]);
  const history = await ann.client.history(host.id);
  for (const standing of [history.standing, standingOfLog(reversi, history)])
    expect(describeStanding(standing, { now: 0 }).headline).toBe('Game aborted');
});

test('a host who is out is not told to leave while its bot plays, and is told whose winnings those are', async () => {
  const ann = await devnet.player({ chooseForBot: () => ({ amount: 1 }) });
  const ben = await devnet.player();
  const host = await ann.client.host({ game: 'auction', seats: ['me', 1, 'open'], name: 'Ann', stake });
  expect(wordsAt(host)).toContain('You pay each bot’s stake of 1 ETH, and get what it wins.');
  const guest = await invited(ben.client, host.state.link);
  await guest.accept('Ben');
  await underWay(host, guest);
  await host.sessions[0].resign();
  await host.sessions[0].until(({ released }) => released);
  expect(host.state.standing).toMatchObject({ stage: 'out', risk: 'bots', money: { atStake: stake } });
  expect(wordsAt(host)).toBe(
    'You are out. Keep this page open: your bots play from here, and would forfeit your 1 ETH.',
  );
  await guest.sessions[0].resign();
  await finished(host);
  expect(wordsAt(host)).toMatch(
    /^Easy bot won\. Ben resigned\. 3 ETH was paid to your wallet\. You paid your bots’ stakes/,
  );
  await ann.hasGained('1');
});
