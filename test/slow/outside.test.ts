import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { countingRules, scratchFolder } from '../authoring/scratch.ts';
import { launchChromium } from '../support/chromium.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { nextMover, Player } from '../support/page.ts';
import { expectAccessible } from '../support/page-site.ts';

const BUILD_MS = 150_000;
/** Too many inputs to list, so the page shows a form and the bot samples. */
const rules = (members = '') =>
  countingRules(`input: struct({ add: int(1, 9), key: uint(99999) }), sample: () => ({ add: 9, key: 42 }),
    check: (_state, _seat, { key }) => (key === 42 ? accept() : refuse('wrong-key')), ${members}`);
const cwd = scratchFolder({ 'rules.ts': rules() });
const save = (members: string) => writeFileSync(join(cwd, 'rules.ts'), rules(members));
let server: ReturnType<typeof startCommand>;
let browser: Browser;
let url: string;

beforeAll(async () => {
  server = startCommand(['serve', '--game', '.', '--port', '0', '--json'], { cwd, timeoutMs: 600_000 });
  [{ url }, browser] = await Promise.all([server.nextRecord(), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  expect((await server.stop()).status).toBe(0);
});

test(
  'a game of only rules is played through a form, at one device and by a bot that joins',
  async () => {
    const ann = await Player.arrive(browser, url, 'Ann');
    const link = await ann.host({
      game: 'counting',
      against: ['Someone at this device', 'A friend, by link'],
    });
    const joined = runCommand(['join', link, '--game', '.', '--json'], { cwd });
    await ann.reaches('playing', BUILD_MS);
    await ann.page.getByLabel('Key').fill('7');
    await ann.press('Play');
    await ann.sees(/wrong.key/);
    await expectAccessible(ann);
    await ann.page.getByLabel('Key').fill('42');
    await ann.page.getByLabel('Add').selectOption('2');
    await ann.press('Play');
    await ann.sees('add 2, key 42');
    await nextMover([ann]);
    await ann.press('Play');
    expect((await joined).records()).toMatchObject([{ turns: 3, winners: [0], ending: 'cooperative' }]);
    expect(ann.errors).toEqual([]);
    await ann.leave();
  },
  2 * BUILD_MS,
);

test(
  'the page follows the rules, and a staked game ends under those that it began with',
  async () => {
    const [ann, author] = await Promise.all(['Ann', 'Ben'].map((name) => Player.arrive(browser, url, name)));
    await author.visit();
    await ann.setTable({ game: 'counting', pick: { Stake: '1 ETH' }, against: ['Easy bot', 'Easy bot'] });
    await nextMover([ann]);

    save('awaited: (state) => state.total / 2');
    await author.sees(/rules\.ts:\d+: .*Math\.floor/, BUILD_MS);
    expect(server.printed.stderr).toMatch(/rules\.ts:\d+: .*Math\.floor/);

    // Under these rules Ann would lose.
    save('outcome: () => [0, 1, 0], options: { fresh: { values: [true] } }');
    await author.page.waitForEvent('load', { timeout: BUILD_MS });
    await author.visit('new/counting');
    await author.sees('Fresh');
    await ann.sees('Running games keep the rules that they began with.');

    await ann.page.reload();
    await ann.sees('The rules have changed since this game began');
    await ann.press('Open it with its own rules');
    await nextMover([ann]);
    await ann.press('Play');
    await ann.sees('3 ETH was paid to your wallet.');
    expect([...ann.errors, ...author.errors]).toEqual([]);
  },
  3 * BUILD_MS,
);

test(
  'a build that another save overtakes is never served',
  async () => {
    const printedBefore = server.printed.stderr.length;
    const notes = () =>
      server.printed.stderr.slice(printedBefore).match(/Building it again|is being served/g);
    // These rules save the next ones as the build loads them.
    const next = JSON.stringify(rules('options: { second: { values: [true] } }'));
    const saving = `import { writeFileSync } from 'node:fs'; writeFileSync('rules.ts', ${next});`;
    writeFileSync(join(cwd, 'rules.ts'), `${saving}\n${rules('options: { first: { values: [true] } }')}`);
    await expect.poll(notes, { timeout: BUILD_MS }).toContain('is being served');
    expect(notes()).toEqual(['Building it again', 'Building it again', 'is being served']);
    const { options } = JSON.parse(readFileSync(join(cwd, 'build/referee/openings.json'), 'utf8'));
    expect(Object.keys(options)).toEqual(['second']);
  },
  2 * BUILD_MS,
);
