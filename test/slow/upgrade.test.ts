// Upgrades a copy of this checkout, as a host would, in the middle of staked games.

import { execFile } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { HERMEZ } from '../../cli/ceremony/phase-one.ts';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { scratchFolder } from '../authoring/scratch.ts';
import { launchChromium } from '../support/chromium.ts';
import { runCommand } from '../support/command.ts';
import { expectMover, Player } from '../support/page.ts';
import { referenceFile } from '../support/reference-data.ts';
import { startServer } from '../support/server.ts';
import { finishGames, joinAsBot, playOn, storeGames } from '../upgrade/stored-games.ts';

const GAMES = ['empires', 'reversi', 'zenet'];
const PTAU = referenceFile(HERMEZ.name);
const SOURCES = [
  'src',
  'channel',
  'games',
  'web',
  'cli',
  'package.json',
  'package-lock.json',
  'tsconfig.json',
  'tsconfig.build.json',
];
const BUILT = ['dist', 'build/adjudicator', 'build/games', 'build/cache'];

const [checkout, stored] = [scratchFolder(), scratchFolder()];
const program = [process.execPath, join(checkout, 'dist/cli/main.js')];
const read = (file: string) => readFileSync(join(checkout, file), 'utf8');

function edit(file: string, before: RegExp, after: string) {
  expect(read(file)).toMatch(before);
  writeFileSync(join(checkout, file), read(file).replace(before, after));
}

async function countersign(...args: string[]) {
  const { status, stderr } = await runCommand(args, { program, cwd: checkout });
  return { status, stderr: status === 0 ? '' : stderr };
}

/** Under the new rules no move is legal, and the new keys take no old proof. */
async function changeRulesAndCircuit() {
  for (const game of GAMES)
    edit(
      `games/${game}/rules.ts`,
      /^ {2}check,$/m,
      "  check: (state, seat, input) => (seat < 2 ? 'changed' : check(state, seat, input)),",
    );
  edit(
    'games/zenet/hidden.ts',
    /if \(overshoots\(from, distance\)\)/,
    'if (overshoots(from, distance) || from === 0)',
  );
  expect(await countersign('ceremony', 'zenet', '--ptau', PTAU)).toEqual({ status: 0, stderr: '' });
  await promisify(execFile)('npm', ['run', 'build'], { cwd: checkout });
  const [manifest, contracts] = ['manifest', 'deployments'].map((name) =>
    JSON.parse(read(`build/${name}.json`)),
  );
  return { manifest, contracts, pagesFolder: join(checkout, 'build/web') };
}

test('staked games outlast a change to every rule and to a circuit', { timeout: 900_000 }, async () => {
  const data = join(stored, 'devnet');
  let server = await startServer({ data });
  const browser = await launchChromium();
  onTestFinished(() => browser.close().then(() => server.stop()));
  for (const path of [...SOURCES, ...BUILT])
    cpSync(join(PACKAGE_ROOT, path), join(checkout, path), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(checkout, 'node_modules'));
  expect(await countersign('release', ...GAMES)).toEqual({ status: 0, stderr: '' });

  const [site] = await Promise.all([changeRulesAndCircuit(), storeGames(browser, server, stored)]);
  expect(site.manifest.games.zenet.keys).not.toEqual(server.manifest.games.zenet.keys);
  expect(await countersign('release', '--check', ...GAMES)).toEqual({
    status: 1,
    stderr: expect.stringContaining('Run "npx countersign release empires reversi zenet"'),
  });

  // Ben's tab stays open through the upgrade, and has not yet loaded the screen for replays.
  const ben = await Player.arrive(browser, server.url, 'Ben');
  const code = new URL(await ben.host({ pick: { Stake: '1 ETH' } })).hash;
  const oldBot = joinAsBot(server, join(stored, 'open-tab'), code);
  await playOn(ben, 2);
  await oldBot.stop('SIGKILL');
  await server.stop();
  server = await startServer({ data, site, port: server.port });
  const newBot = joinAsBot({ url: server.url, program }, join(stored, 'open-tab'), code);
  await playOn(ben, 2);
  await expectMover([ben]);
  await ben.press('Resign');
  await ben.answer('Resign');
  expect((await newBot.finished).records()).toMatchObject([{ payouts: ['0', `${2n * 10n ** 18n}`] }]);
  await ben.reaches('closed');
  await ben.visit('replay');
  await ben.sees('Replay a game');

  // A new game has the new rules, and so Ben's tab must be reloaded to join one.
  const cleo = await Player.arrive(browser, server.url, 'Cleo');
  await ben.page.goto(await cleo.host());
  await ben.sees('This link is from a newer version');
  await ben.press('Reload the page');
  await ben.accept();
  await cleo.reaches('playing');
  await cleo.move('f5');
  await cleo.sees(/changed/);
  await Promise.all([ben.leave(), cleo.leave()]);
  expect([...ben.errors, ...cleo.errors]).toEqual([]);

  await server.stop();
  server = await startServer({ data, site });
  await finishGames(browser, server, stored, program);
});
