import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { runCommand, startCommand } from '../support/command.ts';

const TEN_MINUTES = 600_000;
const root = mkdtempSync(join(tmpdir(), 'countersign-package-'));
const tool = (name: string) => join(PACKAGE_ROOT, 'node_modules/.bin', name);
let tarball: string;

function run(cwd: string, program: string, ...args: string[]) {
  return promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
}

/** Every file and folder, with the time of its last change. */
function listing(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.map((path) => `${path} ${statSync(join(folder, path)).mtimeMs}`).join('\n');
}

beforeAll(async () => {
  const { stdout } = await run(PACKAGE_ROOT, 'npm', 'pack', '--silent', '--pack-destination', root);
  tarball = join(root, stdout.trim());
}, TEN_MINUTES);
afterAll(() => rmSync(root, { recursive: true }));

it('builds nothing a second time', async () => {
  expect(await run(PACKAGE_ROOT, 'npm', 'run', '--silent', 'build')).toEqual({ stdout: '', stderr: '' });
});

it('passes publint and arethetypeswrong', async () => {
  expect((await run(root, tool('publint'), 'run', tarball, '--strict')).stdout).toContain('All good');
  const games = ['reversi', 'zenet', 'empires'].map((name) => `games/${name}`);
  const { stdout } = await run(
    root,
    tool('attw'),
    tarball,
    '--profile',
    'esm-only',
    '--include-entrypoints',
    ...games,
  );
  expect(stdout).toContain('countersign/games/empires');
});

describe.each([
  ['a tarball', () => tarball],
  ['a git URL', () => `git+${pathToFileURL(PACKAGE_ROOT)}`],
])('installed from %s', (name, source) => {
  const cwd = join(root, name);
  const options = { cwd, program: [join(cwd, 'node_modules/.bin/countersign')] };
  beforeAll(async () => {
    mkdirSync(cwd);
    writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
    await run(cwd, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source());
  }, TEN_MINUTES);

  it('serves the page and settles a game, writing nothing into node_modules', async () => {
    const before = listing(join(cwd, 'node_modules'));
    const server = startCommand(['serve', '--port', '0', '--json'], options);
    try {
      const { url } = await server.nextRecord();
      expect(await (await fetch(url)).text()).toContain('<title>Countersign');
      expect((await fetch(`${url}circuits/zenet/move.zkey`)).status).toBe(200);
    } finally {
      await server.stop();
    }
    const played = await runCommand(
      ['play', '--game', 'reversi', '--stake', '1', '--settle', '--json'],
      options,
    );
    expect(played.records()).toMatchObject([{ ending: 'cooperative' }]);
    expect(listing(join(cwd, 'node_modules')) === before).toBe(true);
  });

  it('makes a game, passes its tests and types, wins a dispute in it, and serves it', async () => {
    expect((await runCommand(['new', 'noughts'], options)).status).toBe(0);
    const game = join(cwd, 'noughts');
    const { dependencies } = JSON.parse(readFileSync(join(game, 'package.json'), 'utf8'));
    expect(dependencies.countersign).toContain(name === 'a tarball' ? tarball : 'git+file:');
    expect((await run(game, 'npm', 'test')).stdout).toMatch(/pass 2[\s\S]*No fault found/);
    await run(game, tool('tsc'), '--typeRoots', join(PACKAGE_ROOT, 'node_modules/@types'));
    const disputed = await runCommand(
      ['play', '--game', 'noughts', '--stake', '1', '--fault', '1:vanish@2', '--json'],
      options,
    );
    expect(disputed.records(), disputed.stderr).toMatchObject([
      { ending: 'dispute', winners: [0], payouts: [`${2n * 10n ** 18n}`, '0'] },
    ]);

    const server = startCommand(['serve', '--game', 'noughts', '--port', '0', '--json'], options);
    try {
      const { url } = await server.nextRecord();
      expect(await (await fetch(`${url}build.json`)).json()).toEqual({
        version: 1,
        build: expect.any(String),
      });
    } finally {
      await server.stop();
    }
  });

  it('exports the engine, the channel and the games, with types', async () => {
    const program = `
      import { defineGame, type Game } from 'countersign';
      import * as channel from 'countersign/channel';
      import { findGame } from 'countersign/node';
      import empires from 'countersign/games/empires';
      import reversi from 'countersign/games/reversi';
      import zenet from 'countersign/games/zenet';
      const games: Pick<Game, 'name'>[] = [reversi, zenet, empires];
      console.log(typeof defineGame, Object.keys(channel).length > 0, games.map(({ name }) => findGame(name).name).join());`;
    writeFileSync(join(cwd, 'program.ts'), program);
    await run(cwd, tool('tsc'), '--strict', '--module', 'nodenext', '--skipLibCheck', 'program.ts');
    expect((await run(cwd, process.execPath, 'program.js')).stdout).toBe(
      'function true reversi,zenet,empires\n',
    );
  });
});
