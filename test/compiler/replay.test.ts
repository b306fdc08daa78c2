import { mkdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { runCommand } from '../support/command.ts';
import { gameWith, writeScratchFile } from './scratch-game.ts';

const SHORTEST = 'f5d6c5f6e7f4g5e6e3';
const file = (name: string, text: string) => writeScratchFile(text, name);

test('replay prints a line for each game, and exits with 1 once a move is refused', async () => {
  const run = await runCommand(['replay', file('two.txt', `${SHORTEST}\n\nf5f5\n`), '--json']);
  expect(run.records()).toMatchObject([
    { winners: [0], discs: [13, 0] },
    { winners: [], refused: { at: 1, reason: 'occupied' } },
  ]);
  expect(run.status).toBe(1);
});

test('replay shows people the board and the winner', async () => {
  const run = await runCommand(['replay', file('one.txt', `\ufeff${SHORTEST}`)]);
  expect(run.stdout).toMatch(/a b c d e f g h.*Seat 0 wins\./s);
  expect(run.status).toBe(0);
});

test.each([
  ['a missing file', 'nowhere.txt', /nowhere.txt.*no such file/],
  ['a binary file', file('games.gz', '\x1f\x08\0\0'), /not text/],
  ['a cut script', file('cut.jsonl', '{"game":"zenet","moves":[{"thr'), /cut.jsonl: Line 1: .*cut short/],
  ['a script under a remark', file('noted.jsonl', '// mine\n{"game":"zenet"}'), /Line 1: this is not JSON/],
  ['a script that names a folder', file('odd.jsonl', '{"game":"games/zenet"}'), /not built in.*--game/],
])('replay names the cause for %s', async (_, path, message) => {
  const { status, stdout, stderr } = await runCommand(['replay', path, '--json']);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
});

test('replay --referee fails on a step that only TypeScript gets through', async () => {
  const games = file('counts.txt', '1\n2\n1\n');
  const folder = join(dirname(games), 'outside');
  mkdirSync(folder);
  file('outside/package.json', '{"type":"module"}');
  file(
    'outside/rules.ts',
    `import { accept, bool, defineGame, struct, uint } from '${relative(folder, join(PACKAGE_ROOT, 'src/index.ts'))}';
    const STEPS = [1, 1];
    ${gameWith('step: ({ n }) => ({ n: STEPS[n] > 0 ? 1 : 0 })')}`,
  );
  file(
    'outside/notation.ts',
    `export default { print: String, replay: (text) => text.trim().split('\\n').map((n, at) => ({
      line: at + 1, report: { winners: [] }, steps: [{ before: { n: +n }, after: { n: 0 }, inputs: [], forfeited: 0 }],
    })) };`,
  );
  const run = await runCommand(['replay', games, '--game', folder, '--referee', '--json']);
  expect(run.records()).toMatchObject([{ referee: { steps: 1 } }]);
  expect(run.stderr).toMatch(
    /step 0 of the game on line 2: step works in TypeScript, but reverts on chain. It stops at .*rules.ts:5: /,
  );
  expect(run.status).toBe(1);
});
