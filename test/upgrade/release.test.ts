import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEVNET_ID } from '../../channel/model/limits.ts';
import { WINDOWS } from '../../channel/model/proposal.ts';
import { contractsOf, proposalFault } from '../../channel/table/life/checks.ts';
import { loadSite } from '../../cli/build/site.ts';
import { readIndex } from '../../cli/editions/kept.ts';
import { findGame } from '../../cli/games/load-game.ts';
import { EMPTY_COMMITMENT } from '../../src/index.ts';
import highLow from '../authoring/high-low/rules.ts';
import { countingRules, scratchFolder } from '../authoring/scratch.ts';
import { runCommand } from '../support/command.ts';

const startingAt = (total: number) => countingRules(`setup: () => ({ ...blank(State), total: ${total} })`);

function author(rules: string) {
  const cwd = scratchFolder({ 'rules.ts': rules });
  return {
    cwd,
    run: (...args: string[]) => runCommand([...args, '--json'], { cwd }),
    save: (text: string) => writeFileSync(join(cwd, 'rules.ts'), text),
    released: () => readIndex(join(cwd, 'editions')),
  };
}

test('a released edition outlasts a change, even one to the setup alone', { timeout: 300_000 }, async () => {
  const { cwd, run, save, released } = author(startingAt(0));
  const [first] = (await run('release')).records();
  await run('play', '--game', '.', '--bot', '1', '--transcript', 'game.cbor');
  save(startingAt(5));
  expect(await run('release', '--check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Run "npx countersign release ."'),
  });
  expect((await run('verify', 'game.cbor', '--game', '.')).records()).toMatchObject([{ valid: true }]);

  const [second] = (await run('release')).records();
  expect(second.referee).not.toBe(first.referee);
  expect(await run('release', '--check')).toMatchObject({ status: 0 });
  save(startingAt(6));
  const [third] = (await run('release', '--replace')).records();
  expect(released().map(({ id }) => id)).toEqual([third.edition, first.edition]);
  const stored = readdirSync(join(cwd, 'editions')).filter((name) => name.startsWith('edition-'));
  expect(stored.sort()).toEqual(
    released()
      .flatMap(({ files }) => Object.keys(files))
      .sort(),
  );

  const { rules } = released()[1].parts;
  appendFileSync(join(cwd, 'editions', rules), ' ');
  expect(await run('build')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(new RegExp(`${rules} belongs to a kept edition.*git checkout`)),
  });
});

test.each([
  ['is kept beside rules that have not changed since', -60, 1],
  ['is not kept beside later rules', 60, 0],
])('a referee that version 0.1.0 built %s', async (_, seconds, kept) => {
  const { cwd, run } = author(startingAt(0));
  await run('build');
  // That version's build is today's without the openings, at another address.
  const referee = join(cwd, 'build/referee');
  for (const file of ['openings.json', '.inputs']) rmSync(join(referee, file));
  const old = { address: `0x${'1'.repeat(40)}`, codeHash: `0x${'2'.repeat(64)}` };
  writeFileSync(join(referee, 'contracts.json'), JSON.stringify([old]));
  const changedAt = new Date(Date.now() + 1000 * seconds);
  utimesSync(join(cwd, 'rules.ts'), changedAt, changedAt);
  await run('build');
  const { editions } = JSON.parse(readFileSync(join(cwd, 'build/manifest.json'), 'utf8'));
  expect(editions).toMatchObject(Array(kept).fill({ game: 'counting', referee: old }));
});

test.each(['state', 'input'])('a game whose %s is over 32 KiB does not build', async (schema) => {
  const { run } = author(countingRules(`${schema}: array(bits(256), 1024)`));
  expect(await run('build')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(new RegExp(`The ${schema} of counting takes 327\\d\\d bytes.*32 KiB`)),
  });
});

test('a script that version 0.1.0 wrote is replayed under the edition whose inputs it has', async () => {
  const commitment = `${EMPTY_COMMITMENT}`;
  const moves = [1, 2, 3, 4, 5].map((distance) => ({
    kind: 'visible',
    from: 9,
    distance,
    again: ![2, 3].includes(distance),
    commitment,
  }));
  const scripts = moves.map((input) =>
    JSON.stringify({ script: 1, game: 'zenet', steps: [{ roll: '0' }, { input }] }),
  );
  const cwd = scratchFolder({ 'old.jsonl': scripts.join('\n') });
  const { records } = await runCommand(['replay', 'old.jsonl', '--json'], { cwd });
  expect(records().map(({ refused }) => refused?.reason)).toEqual(
    expect.arrayContaining([undefined, 'wrong-throw']),
  );
});

test('development keys are not released, and take no stake by link', { timeout: 300_000 }, async () => {
  const folder = join(scratchFolder(), 'high-low');
  cpSync('test/authoring/high-low', folder, { recursive: true, filter: (path) => !path.endsWith('build') });
  expect(await runCommand(['release', folder])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/has development keys.*"countersign ceremony /),
  });
  const { manifest } = await loadSite([findGame(folder)]);
  const own = { game: highLow, manifest, chainId: DEVNET_ID };
  const proposal = {
    game: highLow.name,
    options: {},
    chainId: DEVNET_ID,
    stake: 1n,
    ...WINDOWS.live,
    ...contractsOf(manifest, highLow.name),
  };
  expect(proposalFault(proposal, 2, own)).toMatch(
    /takes no stake by link. "countersign ceremony" makes real ones/,
  );
  expect(proposalFault({ ...proposal, stake: 0n }, 2, own)).toBeUndefined();
  expect(proposalFault(proposal, 2, { ...own, isLocal: true })).toBeUndefined();
});
