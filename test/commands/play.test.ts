import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readTranscript } from '../../channel/transcript/format.ts';
import { runCommand } from '../support/command.ts';

const folder = mkdtempSync(join(tmpdir(), 'countersign-play-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('a staked game pays the winner in one transaction, and its transcript verifies until a byte changes', async () => {
  const file = join(folder, 't.cbor');
  const played = await runCommand([
    'play',
    '--game',
    'reversi',
    '--stake',
    '1',
    '--settle',
    '--seed',
    '1',
    '--transcript',
    file,
    '--json',
  ]);
  const [report] = played.records();
  expect(report).toMatchObject({ ending: 'cooperative', proofs: 0, winners: [expect.any(Number)] });
  expect(report.payouts).toEqual(
    [0, 1].map((seat) => (seat === report.winners[0] ? '2000000000000000000' : '0')),
  );
  expect(report.transactions.map(({ call }) => call)).toEqual(['deposit', 'deposit', 'settle']);
  expect(report.transactions[2].gas).toBeLessThanOrEqual(52_000);
  expect((await runCommand(['verify', file, '--json'])).records()).toEqual([
    { valid: true, turns: report.turns, winners: report.winners, unattested: 0 },
  ]);

  const bytes = readFileSync(file);
  bytes[bytes.indexOf(readTranscript(bytes).entries[17].signatures[1]) + 40] ^= 1;
  writeFileSync(file, bytes);
  const refused = await runCommand(['verify', file, '--json']);
  expect([refused.status, refused.records()[0].valid]).toEqual([1, false]);
  expect(refused.stderr).toBe('countersign: Turn 17 is wrong: the signature of seat 1 is false.\n');
});

test('a staked game with circuits is played under keys of its own, which `verify` takes from its transcript', async () => {
  const file = join(folder, 'keys.cbor');
  // The quick start begins with proofs whatever is thrown, and the fault keeps the game short.
  const plan = ['--game', 'zenet', '--option', 'start=quick', '--stake', '1', '--fault', '1:vanish@8'];
  const [report] = (await runCommand(['play', ...plan, '--transcript', file, '--json'])).records();
  const { terms } = readTranscript(readFileSync(file));
  expect([report.keys, terms.deltas.length, report.proofs > 0]).toEqual([terms.keyHashes, 3, true]);
  expect((await runCommand(['verify', file, '--json'])).records()).toMatchObject([{ valid: true }]);
});

test.concurrent.each([
  [['play', '--game', 'reversi', '--seats', '3'], 2, 'is for 2 seats'],
  [['play', '--game', 'reversi', '--option', 'colours=pink'], 2, 'tournament or casual'],
  [['play', '--game', 'reversi', '--stake', '1,5'], 2, 'decimal number'],
  [['play', '--game', 'reversi', '--fault', '1:forge-proof@0'], 2, 'no proofs to forge'],
  [['verify', join(folder, 'missing.cbor')], 1, 'no such file'],
  [['watch', 'package.json'], 1, 'not a whole Countersign watch file'],
])('%j is refused in one line', async (args, status, cause) => {
  const refused = await runCommand(args);
  expect([refused.status, refused.stderr.trim().split('\n')]).toEqual([
    status,
    [expect.stringContaining(cause)],
  ]);
});
