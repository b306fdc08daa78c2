import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand } from '../support/command.ts';
import { useSite } from '../support/page-site.ts';
import { referenceFile } from '../support/reference-data.ts';

const FOLDER = referenceFile('othello-files');
const files = readdirSync(FOLDER).filter((name) => !name.endsWith('.expected.jsonl'));
const site = useSite();

function answersFor(name) {
  const lines = readFileSync(join(FOLDER, name.replace(/\.\w+$/, '.expected.jsonl')), 'utf8');
  return lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

test.concurrent.each(files)('replay gives the answer of %s', async (name) => {
  const { records, status } = await runCommand(['replay', join(FOLDER, name), '--json']);
  expect([records(), status]).toEqual([answersFor(name), 0]);
});

test('the page gives the answer of every file, and names the players', async () => {
  const ann = await site.player('Ann');
  const games = ann.page.getByRole('combobox', { name: 'Game' });
  async function open(file) {
    await ann.page.goto('about:blank');
    await ann.visit('replay');
    await ann.page.locator('input[type=file]').setInputFiles(file);
    await ann.page.locator('.score').first().waitFor();
  }
  for (const name of files) {
    await open(join(FOLDER, name));
    const answers = answersFor(name);
    expect(await games.getByRole('option').count(), name).toBe(answers.length > 1 ? answers.length : 0);
    for (const [index, { discs }] of answers.entries()) {
      if (index > 0) await games.selectOption({ index });
      await expect.poll(() => ann.scores(), { message: name }).toEqual(discs);
    }
  }
  const windows = join(site.server.data, 'windows.pgn');
  writeFileSync(windows, `\ufeff${readFileSync(join(FOLDER, 'quote-in-tag.pgn'), 'utf8')}`, 'utf16le');
  await open(windows);
  expect(await games.getByRole('option').nth(1).textContent()).toBe(
    '2. A. Player – B. Player, The "Red Lion" evenings: A. Player won',
  );
});
