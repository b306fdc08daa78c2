import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { runCommand, startCommand } from '../support/command.ts';
import { type Player, playTurns } from '../support/page.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite();

/** As long as the form allows. Each would leave an element behind if it were read as markup. */
const HOST_NAME = '</title><s>Ann&amp;';
const GUEST_NAME = '"><s>$&Ben</s>';
/** What would clear a terminal and set its title, and then turn the text round. */
const STEERING = '\x1b[2J\x1b]0;title\x07\x9b31m\u202e';
const STEERS = /[^\n\P{Cc}]|\u202e/u;

async function expectText(player: Player, text: string) {
  await player.sees(text);
  expect(await player.page.locator('s').count()).toBe(0);
}

test('names and chat stay text in the lobby, at the table, in the list of games and in a replay', async () => {
  const [ann, ben] = await Promise.all([site.player(HOST_NAME), site.player(GUEST_NAME)]);
  const link = await ann.host({ pick: { Stake: '1 ETH' } });
  await expectText(ann, HOST_NAME);
  await ben.page.goto(link);
  await expectText(ben, `${HOST_NAME} invites you`);
  await ben.accept();
  await playTurns([ann, ben], 2);
  await expectText(ben, `${HOST_NAME} is thinking`);

  await ben.press('Chat');
  await ben.page.getByLabel('Message').fill('<s>hello</s>');
  await ben.press('Send');
  await expectText(ann, `${GUEST_NAME}: <s>hello</s>`);
  await ann.press('Chat 1');
  await expectText(ann, '<s>hello</s>');
  await ann.menu('Inspector');
  await expectText(ann, GUEST_NAME);
  await ann.answer('Close');

  await ann.press('Resign');
  await ann.answer('Resign');
  await expectText(ann, `2 ETH went to ${GUEST_NAME}`);
  await ann.press('My games');
  await expectText(ann, GUEST_NAME);
  await ann.press(/^Reversi/);
  const transcript = await ann.download(() => ann.press('Save this game'));
  expect(transcript.name).toMatch(/^reversi-\w+\.cbor$/);
  await ben.visit('replay');
  await ben.page.getByLabel('Open a file').setInputFiles(transcript);
  await ben.sees('Every move and signature checks out');
  await expectText(ben, HOST_NAME);
});

test("a name stays text in the page's title", async () => {
  const ann = await site.player(HOST_NAME);
  await ann.setTable({ against: ['Someone at this device'] });
  await expect.poll(() => ann.page.title(), { timeout: 30_000 }).toContain(`${HOST_NAME} to move`);
  await expectText(ann, `${HOST_NAME} to move`);
});

test('no name or chat line steers the terminal of `join`, or a page through the name that `join` gives', async () => {
  const data = mkdtempSync(join(tmpdir(), 'countersign-text-'));
  const ann = await site.player(STEERING);
  const link = await ann.host();
  const bot = startCommand(['join', link, '--bot', '1', '--data', data, '--name', `<s>Bot${STEERING}`]);
  onTestFinished(async () => {
    await bot.stop();
    rmSync(data, { recursive: true });
  });
  await ann.reaches('playing', 90_000);
  await playTurns([ann], 1);
  await expectText(ann, '<s>Bot');
  expect(await ann.page.getByRole('list', { name: 'Players' }).textContent()).not.toMatch(STEERS);
  await ann.press('Chat');
  await ann.page.getByLabel('Message').fill(STEERING);
  await ann.press('Send');
  await ann.press('Resign');
  await ann.answer('Resign');

  const { status, stdout, stderr } = await bot.finished;
  expect([status, stdout]).toEqual([0, expect.stringContaining('Seat 1 wins')]);
  expect(stdout + stderr).not.toMatch(STEERS);
});

test('nothing in a file steers the terminal of `replay`, and a huge file of empty lines is refused plainly', async () => {
  const file = join(site.server.data, 'games.txt');
  for (const text of [
    `[Event "${STEERING}"]\n[Black "${STEERING}"]\nf5`,
    `f5 x${STEERING}`,
    `{"game": "\u202e\x9b"}`,
  ]) {
    writeFileSync(file, text);
    const { stdout, stderr } = await runCommand(['replay', file]);
    expect(stdout + stderr).toMatch(/title|can't read|not built in/);
    expect(stdout + stderr).not.toMatch(STEERS);
  }
  writeFileSync(file, Buffer.alloc(250e6, '\n'));
  expect(await runCommand(['replay', file])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('there is no game here'),
  });
});
