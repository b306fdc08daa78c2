import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { CARRIED_LIBRARIES } from '../../cli/build/libraries.ts';
import { filesUnder } from '../../cli/build/source-files.ts';
import { hashOf } from '../../cli/editions/kept.ts';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { launchChromium } from '../support/chromium.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { Player } from '../support/page.ts';

const CARRIED = 'node_modules/countersign/dist/node_modules';
const TEN_MINUTES = 600_000;
const root = mkdtempSync(join(tmpdir(), 'countersign-package-'));
const tool = (name: string) => join(PACKAGE_ROOT, 'node_modules/.bin', name);
const [fromTarball, fromGit] = ['a tarball', 'a git URL'].map((name) => join(root, name));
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

/** The hash of each file of the installed package. */
function packageFiles(project: string) {
  const folder = join(project, 'node_modules/countersign');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, hashOf(readFileSync(join(folder, path)))]));
}

const inProject = (cwd: string) => ({ cwd, program: [join(cwd, 'node_modules/.bin/countersign')] });

async function install(project: string, source: string) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source);
}

async function installTarball() {
  const { stdout } = await run(PACKAGE_ROOT, 'npm', 'pack', '--silent', '--pack-destination', root);
  tarball = join(root, stdout.trim());
  await install(fromTarball, tarball);
}

/** From a commit of the working tree, so that both installs have the same sources. */
async function installGitUrl() {
  const repository = join(root, 'repository.git');
  await run(root, 'git', 'init', '--bare', repository);
  const git = ['--git-dir', repository, '--work-tree', '.', '-c', 'user.name=Test', '-c', 'user.email='];
  await run(PACKAGE_ROOT, 'git', ...git, 'add', '--all');
  await run(PACKAGE_ROOT, 'git', ...git, 'commit', '--quiet', '--no-gpg-sign', '--message', 'Test');
  await install(fromGit, `git+${pathToFileURL(repository)}`);
}

beforeAll(() => Promise.all([installTarball(), installGitUrl()]), TEN_MINUTES);
afterAll(() => rmSync(root, { recursive: true }));

it('builds nothing a second time', async () => {
  expect(await run(PACKAGE_ROOT, 'npm', 'run', '--silent', 'build')).toEqual({ stdout: '', stderr: '' });
});

it('passes publint and arethetypeswrong', async () => {
  expect((await run(root, tool('publint'), 'run', tarball, '--strict')).stdout).toContain('All good');
  const games = ['reversi', 'zenet', 'empires'].map((name) => `games/${name}`);
  // It would take minutes over the types of the carried libraries, which the tests below use.
  const own = ['--exclude', 'dist/node_modules', 'countersign/package.json', 'countersign/dist'];
  await run(root, 'tar', '-czf', 'own.tgz', '-C', join(fromTarball, 'node_modules'), ...own);
  const { stdout } = await run(
    root,
    tool('attw'),
    'own.tgz',
    '--profile',
    'esm-only',
    '--include-entrypoints',
    ...games,
  );
  expect(stdout).toContain('countersign/games/empires');
});

it('installs the same files from a git URL as from a tarball', () => {
  expect(packageFiles(fromGit)).toEqual(packageFiles(fromTarball));
});

describe.each([
  ['a tarball', fromTarball, `file:${root}/countersign-`],
  ['a git URL', fromGit, 'git+file:'],
])('installed from %s', (_, cwd, source) => {
  const options = inProject(cwd);

  it('serves the page and settles a staked game with proofs, writing nothing into node_modules', async () => {
    const before = listing(join(cwd, 'node_modules'));
    const server = startCommand(['serve', '--port', '0', '--json'], options);
    try {
      const { url } = await server.nextRecord();
      expect(await (await fetch(url)).text()).toContain('<title>Countersign');
      expect((await fetch(`${url}circuits/zenet/move.zkey`)).status).toBe(200);
    } finally {
      await server.stop();
    }
    const game = ['--game', 'zenet', '--option', 'start=quick'];
    const played = await runCommand(['play', ...game, '--stake', '1', '--settle', '--json'], options);
    expect(played.records(), played.stderr).toMatchObject([{ ending: 'cooperative' }]);
    expect(played.records()[0].proofs).toBeGreaterThan(0);
    expect(listing(join(cwd, 'node_modules')) === before).toBe(true);
  });

  it('makes a game that depends on the same source', async () => {
    await runCommand(['new', 'crosses'], options);
    const { dependencies } = JSON.parse(readFileSync(join(cwd, 'crosses/package.json'), 'utf8'));
    expect(dependencies.countersign).toContain(source);
  });
});

const pixiView = (library: string) => `
  import { Stage, type View } from 'countersign/view';
  import { Container } from '${library}';
  // @ts-expect-error Were its types missing, this would be any.
  new Container().x = 'left';
  const view: View = {
    async mount(host) {
      const stage = await Stage.mount(host);
      stage.root.addChild(new Container());
      stage.element.dataset.onePixi = String(stage.root instanceof Container);
      return { async show() {}, destroy: () => stage.destroy() };
    },
  };
  export default view;`;

describe('the installed package', () => {
  const [cwd, options] = [fromTarball, inProject(fromTarball)];

  it.each(CARRIED_LIBRARIES)('carries %s with its licence, and does not install it', (name) => {
    const notices = (modules: string) =>
      readdirSync(join(modules, name)).filter((file) => /^(licen|copying|readme)/i.test(file));
    expect(notices(join(cwd, CARRIED))).toEqual(notices(join(PACKAGE_ROOT, 'node_modules')));
    expect(existsSync(join(cwd, 'node_modules', name))).toBe(false);
  });

  it('loads its commands and mail stores, with the libraries that they import', async () => {
    const folder = join(cwd, 'node_modules/countersign/dist/cli');
    const modules = ['commands', 'mail'].flatMap((part) => filesUnder(join(folder, part)));
    const urls = modules.filter((file) => file.endsWith('.js')).map((file) => pathToFileURL(file));
    const script = `Promise.all(${JSON.stringify(urls)}.map((url) => import(url))).then((all) => console.log(all.length))`;
    expect(Number((await run(cwd, process.execPath, '--eval', script)).stdout)).toBeGreaterThan(10);
  });

  it('makes a game, passes its tests and types, wins a dispute in it, and serves it with a view in pixi.js', async () => {
    expect((await runCommand(['new', 'noughts'], options)).status).toBe(0);
    const game = join(cwd, 'noughts');
    expect((await run(game, 'npm', 'test')).stdout).toMatch(/pass 2[\s\S]*No fault found/);
    writeFileSync(join(game, 'view.ts'), pixiView('countersign/view/pixi'));
    await run(game, tool('tsc'), '--typeRoots', join(PACKAGE_ROOT, 'node_modules/@types'));
    const disputed = await runCommand(
      ['play', '--game', 'noughts', '--stake', '1', '--fault', '1:vanish@2', '--json'],
      options,
    );
    expect(disputed.records(), disputed.stderr).toMatchObject([
      { ending: 'dispute', winners: [0], payouts: [`${2n * 10n ** 18n}`, '0'] },
    ]);

    writeFileSync(join(game, 'view.ts'), pixiView('pixi.js'));
    const browser = await launchChromium();
    const server = startCommand(['serve', '--game', 'noughts', '--port', '0', '--json'], options);
    try {
      const { url } = await server.nextRecord();
      expect(await (await fetch(`${url}build.json`)).json()).toEqual({
        version: 1,
        build: expect.any(String),
      });
      const ann = await Player.arrive(browser, url, 'Ann');
      await ann.setTable({ game: 'noughts', against: ['Easy bot'] });
      await ann.page.locator('[data-one-pixi="true"] canvas').first().waitFor();
      expect(ann.errors).toEqual([]);
    } finally {
      await browser.close();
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
      // @ts-expect-error Were viem's types missing, this would be any.
      const address: channel.Manifest['adjudicator']['address'] = 'nowhere';
      const games: Pick<Game, 'name'>[] = [reversi, zenet, empires];
      console.log(typeof defineGame, Object.keys(channel).length > 0, games.map(({ name }) => findGame(name).name).join());`;
    writeFileSync(join(cwd, 'program.ts'), program);
    await run(cwd, tool('tsc'), '--strict', '--module', 'nodenext', '--skipLibCheck', 'program.ts');
    expect((await run(cwd, process.execPath, 'program.js')).stdout).toBe(
      'function true reversi,zenet,empires\n',
    );
  });
});
