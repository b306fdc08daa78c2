import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../support/command.ts';
import { referenceFile } from '../support/reference-data.ts';

const DATA = referenceFile('');

function tournamentAnswers(lines: string[]) {
  return lines.slice(1).map((line) => {
    const [first, second, passes] = line.split('\t').slice(2).map(Number);
    const winners = [first >= second && 0, second >= first && 1].filter((seat) => seat !== false);
    return { discs: [first, second], passes, winners };
  });
}

const scriptAnswers = (lines: string[]) => lines.map((line) => JSON.parse(line).expect);

describe.each([
  ['othello-games.tsv', tournamentAnswers, 1000],
  ['zenet-scripts.jsonl', scriptAnswers, 160],
  ['empires-scripts.jsonl', scriptAnswers, 120],
])('%s', (name, answersOf, count) => {
  const file = join(DATA, name);

  async function replay(...flags: string[]) {
    const answers = answersOf(readFileSync(file, 'utf8').trim().split('\n'));
    const { records, status, stderr } = await runCommand(['replay', file, '--json', ...flags]);
    expect(stderr).toBe('');
    expect(answers).toHaveLength(count);
    expect(records().map(({ referee: _, ...report }) => report)).toEqual(answers);
    expect(status).toBe(answers.some((answer) => 'refused' in answer) ? 1 : 0);
    return records();
  }

  test('replay ends every game as recorded', async () => {
    await replay();
  });

  test('the referee agrees on every step', async () => {
    const reports = (await replay('--referee')).map(({ referee }) => referee);
    expect(reports.reduce((sum, { steps }) => sum + steps, 0)).toBeGreaterThan(10 * count);
    expect(Math.max(...reports.map(({ maxGas }) => maxGas))).toBeLessThan(8_000_000);
  });
});
