import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { BENCHMARKS } from '../../bench/benchmarks.ts';
import { empiresFor, REVERSI } from '../../bench/node/proofless-games.ts';
import { countSignatures } from '../../bench/node/signature-floor.ts';
import { timeGame } from '../../bench/node/time-game.ts';
import { toRow } from '../../bench/table.ts';

test('every benchmark loads', async () => {
  for (const load of Object.values(BENCHMARKS)) expect((await load()).measure).toBeTypeOf('function');
});

test('a benchmark runs, and prints one JSON object', async () => {
  const args = ['--import', 'tsx', 'bench/main.ts', 'verify', '--json'];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  expect(JSON.parse(stdout).reversi).toEqual({
    signaturesPerSecond: expect.any(Number),
    floorPerSecond: expect.any(Number),
    libsodiumPerSecond: expect.any(Number),
    samples: expect.any(Number),
  });
});

test('a floor holds exactly the signatures that the steps need', async () => {
  const reversi = await timeGame(REVERSI);
  expect(countSignatures(reversi.entries)).toEqual({ made: 2 * reversi.turns, checked: 2 * reversi.turns });
  const { entries, turns } = await timeGame({ ...empiresFor(4), options: { fog: false, rounds: 1 } });
  expect(countSignatures(entries)).toEqual({ made: 8 * turns, checked: 24 * turns });
});

test('the table says how many samples a figure has, and whether its target is met', () => {
  const figure = { label: 'A ratio', value: 2, unit: '×' };
  expect(toRow('name', { ...figure, atMost: 2 })).toEqual(['name', 'A ratio', '2 ×', '', '≤ 2, met']);
  expect(toRow('name', { ...figure, samples: 1500, atLeast: 3 }).slice(3)).toEqual(['1,500', '≥ 3, MISSED']);
});
