import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { filesUnder } from '../../cli/build/source-files.ts';
import { runCommand } from '../support/command.ts';
import { scratchFolder } from './scratch.ts';

it('makes a game that plays and verifies with no install, named after its folder', async () => {
  const cwd = scratchFolder();
  const run = async (...args: string[]) => (await runCommand([...args, '--json'], { cwd })).records();
  expect(await run('new', '3 Café Wars')).toMatchObject([{ game: 'cafe-wars' }]);
  const [{ turns, winners }] = await run('play', '--game', '3 Café Wars', '--transcript', 'game.cbor');
  expect(turns).toBeGreaterThanOrEqual(5);
  expect(await run('verify', 'game.cbor', '--game', '3 Café Wars')).toMatchObject([
    { valid: true, turns, winners },
  ]);
});

it('loads a game of several files from a folder with no package.json', async () => {
  const folder = join(scratchFolder(), 'battleship');
  cpSync('examples/battleship', folder, { recursive: true, filter: (path) => !path.endsWith('build') });
  const { status, stderr } = await runCommand(['test', folder, '--no-referee', '--games', '1']);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

it('refuses a folder that is not empty, and leaves it alone', async () => {
  const folder = scratchFolder({ 'rules.ts': 'mine' });
  expect(await runCommand(['new', folder])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not an empty folder'),
  });
  expect([readdirSync(folder), readFileSync(join(folder, 'rules.ts'), 'utf8')]).toEqual([
    ['rules.ts'],
    'mine',
  ]);
});

it('has examples that import only the package, and that the engine never names', () => {
  const read = (file: string) => readFileSync(file, 'utf8');
  const sources = filesUnder('examples').filter((file) => file.endsWith('.ts'));
  const imported = sources.flatMap((file) =>
    [...read(file).matchAll(/from '([^']+)'/g)].map(([, name]) => name),
  );
  expect(imported).toContain('countersign');
  expect(imported.filter((name) => !/^(countersign(\/|$)|\.\/)/.test(name))).toEqual([]);
  const engine = ['src', 'channel', 'web'].flatMap(filesUnder);
  expect(engine.filter((file) => /connect.?four|dice.?auction|battleship/i.test(read(file)))).toEqual([]);
  expect(read('examples/connect-four/rules.ts').trimEnd().split('\n').length).toBeLessThanOrEqual(60);
});
