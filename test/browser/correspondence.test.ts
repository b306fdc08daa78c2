import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { runCommand, startCommand } from '../support/command.ts';
import { PATIENCE, playTurns } from '../support/page.ts';
import { SHORTEST_GAME } from '../support/page-games.ts';
import { expectPaidByTheRules, fundPurses } from '../support/page-payouts.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';
import { Correspondents } from '../support/page-visits.ts';

const data = mkdtempSync(join(tmpdir(), 'countersign-correspondence-'));
afterAll(() => rmSync(data, { recursive: true }));
const site = useSite({ data });

test('two players who are never online together finish and settle a staked game, through a killed server', {
  timeout: 300_000,
}, async () => {
  const players = await Promise.all([site.player('Ann'), site.player('Ben')]);
  const [ann, ben] = players;
  await fundPurses(site, players);
  const table = new Correspondents(players);
  await site.server.stop();
  const command = startCommand(['serve', '--json', '--port', `${site.server.port}`, '--data', data]);
  onTestFinished(async () => void (await command.stop()));
  await command.nextRecord();

  const movedAt = [];
  const move = (player) => player.move(SHORTEST_GAME[movedAt.push(table.visits) - 1]);
  await table.start({ pick: { Stake: '1 ETH' } });
  await table.play(move, () => movedAt.length === 4);
  await command.stop('SIGKILL');
  await site.restart();

  // Only the killed server has had Ben's move, and any page of the app fetches it.
  await ann.visit();
  await ann.sees(/Your move · 7\dh/);
  await expect.poll(() => ann.page.title(), PATIENCE).toMatch(/^\(1\)/);
  await table.play(move);
  expect(movedAt.map((visit) => visit - movedAt[0])).toEqual([...SHORTEST_GAME.keys()]);

  for (const player of [ben, ann]) await table.open(player);
  const { entries } = await expectPaidByTheRules(site, players);
  expect(entries.find(({ type }) => type === 'closing').kind).toBe('settled');
});

test('with no stake a player takes the win from one who has left, who is told so on return', async () => {
  const { ann, ben } = await site.pair();
  await playTurns([ann, ben], 3);
  const table = ben.page.url();
  await ben.page.goto('about:blank');
  await ann.sees(/You can take the win in 0:\d\d/);
  await ann.skipSeconds(30);
  await ann.sees('You can take the win, or keep waiting.');
  await expectAccessible(ann);
  await ann.press('Take the win');
  await ann.sees('Ben kept the game waiting too long.');
  const file = join(data, 'put-out.cbor');
  writeFileSync(file, (await ann.download(() => ann.menu('Save this game'))).buffer);
  expect((await runCommand(['verify', file])).stdout).toMatch(
    /^Valid.*\n.*without seat 1 on the others' word/,
  );
  await ann.press('Replay');
  await ben.page.goto(table);
  await ben.sees('You kept the game waiting too long.');
  await ben.press('Rematch');
  await ann.sees('Ben asked for a rematch.');
  await ann.press('Rematch');
  await Promise.all([ann.reaches('playing'), ben.reaches('playing')]);
});
