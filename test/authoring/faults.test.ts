import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { testGame } from '../../cli/fault-finder/test-game.ts';
import { findGame } from '../../cli/games/load-game.ts';
import { loadKit } from '../../cli/games/load-kit.ts';
import { playScript, type Script } from '../../src/index.ts';
import { runCommand } from '../support/command.ts';
import { countingRules, scratchFolder } from './scratch.ts';

const TOIL =
  'function toil(rounds) { let n = 0; for (let i = 0; i < rounds; i++) n = (n * 31 + i) % 1009; return n === 1009 + rounds ? 1 : 0; }';
const SETTINGS = { games: 12, seed: 'faults', maxTurns: 200, referee: true };
const counting = (members?: string, before?: string) =>
  scratchFolder({ 'rules.ts': countingRules(members, before) });

/** A copy of an example with one piece of one file changed. */
function altered(example: string, file: string, from: string, to: string) {
  const folder = scratchFolder();
  cpSync(join('examples', example), folder, { recursive: true, filter: (path) => !path.endsWith('build') });
  const text = readFileSync(join(folder, file), 'utf8');
  expect(text).toContain(from);
  writeFileSync(join(folder, file), text.replace(from, to));
  return folder;
}

async function faultIn(folder: string, kind: string, settings = {}) {
  const { faults } = await testGame(findGame(folder), { ...SETTINGS, ...settings });
  const fault = faults.find((found) => found.kind === kind);
  expect(fault, JSON.stringify(faults.map(({ message }) => message))).toBeDefined();
  return { ...fault, script: fault?.script as Script, game: (await loadKit(findGame(folder))).game };
}

describe('in TypeScript alone', () => {
  it.each([
    [
      'throws',
      3,
      /step throws: Nine \(.*rules\.ts:\d+\)/,
      `step(s, i) { add(s, i); if (s.total === 9) throw new Error('Nine'); return s; }`,
    ],
    [
      'throws',
      1,
      /check, for seat 0 and the input \{"add":2\}, throws/,
      `check: (s, _, i) => (i.add === 2 ? s.no.such : accept())`,
    ],
    ['nondeterministic', 1, /step gave two results/, `step: (s) => ({ ...s, total: calls++ % 2 })`],
    [
      'nondeterministic',
      0,
      /setup gave two results/,
      `setup: () => ({ ...blank(State), total: calls++ % 2 })`,
    ],
    ['nondeterministic', 0, /changes the state/, `awaited(s) { s.total++; return only(s.mover); }`],
    [
      'outside-schema',
      3,
      /After step: total is \d+, not a whole number from 0 to 6/,
      `state: struct({ total: uint(6), mover: uint(2), out: uint(7) })`,
    ],
    ['no-legal-input', 2, /Seat \d is awaited/, `check: (s) => (s.total === 6 ? refuse('stuck') : accept())`],
    [
      'endless',
      4,
      /still going after 200 turns.*leads back to the state after step 1/,
      `step: passOn, forfeit: (s) => ({ ...s, total: 20, mover: (s.mover + 1) % 3 })`,
    ],
    ['shares', 2, /gives \[0, 0, 0\].*Somebody must get the pot/, `outcome: () => [0, 0, 0]`],
    ['shares', 2, /gives \[0.5, 0.5, 0\].*whole number/, `outcome: () => [0.5, 0.5, 0]`],
    ['shares', 2, /gives \[1\] for 3 seats/, `outcome: () => [1]`],
    ['out-with-share', 2, /Seat \d is out, so give it 0/, `outcome: () => [1, 1, 1]`],
    ['out-awaited', 1, /awaited names seat 0/, `forfeit: (s, seats) => ({ ...s, out: union(s.out, seats) })`],
    ['out-returns', 2, /no longer names seat 0/, `step: (s, i) => ({ ...add(s, i), out: 0 })`],
    ['moves', 0, /accepts \{"add":[23]\}, which moves leaves out/, 'moves: () => [{ add: 1 }]'],
    [
      'moves',
      0,
      /lists \{"add":3\}, which check refuses/,
      `moves: () => [{ add: 3 }], check: () => refuse('no')`,
    ],
    ['idle-forfeit', 1, /goes on with seat 0 still in it/, `forfeit: passOn`],
  ])('finds %s with a script of %i steps: %s', async (kind, length, words, members) => {
    const { message, script } = await faultIn(counting(members, 'let calls = 0;'), kind, { referee: false });
    expect(message).toMatch(words);
    expect(script.steps).toHaveLength(length);
  });

  it('finds a forfeit that makes a sealed input illegal, and its script is refused there', async () => {
    const folder = altered(
      'dice-auction',
      'rules.ts',
      'const staying =',
      'auction.coins = [0, 0, 0]; const staying =',
    );
    const { game, script } = await faultIn(folder, 'broken-seal', { referee: false });
    expect(playScript(game, script).refused).toEqual({ at: 2, reason: 'too-few-coins' });
  });

  it("names the game's own line, not that of a package installed in its folder", async () => {
    const folder = scratchFolder({
      'rules.ts': countingRules('step: () => refuseAll()', `import { refuseAll } from 'strict/index.mjs';`),
      'node_modules/strict/index.mjs': `export function refuseAll() { throw new Error('No'); }`,
    });
    const { message } = await faultIn(folder, 'throws', { referee: false });
    expect(message).toMatch(/step throws: No \(.*rules\.ts:\d+\)/);
  });

  it('finds a commitment that its seat cannot open', async () => {
    const folder = altered(
      '../test/authoring/high-low',
      'secrets.ts',
      'commitment: commit(hidden)',
      'commitment: 7n',
    );
    expect((await faultIn(folder, 'secrets', { referee: false })).script.steps).toHaveLength(2);
  });

  it('asks for a sampler where the inputs are too many, and then uses it', async () => {
    const wide = `input: struct({ add: int(1, 3), key: bits(64) }), check: (s, _, i) => (i.key === 5n ? accept() : refuse('key'))`;
    const settings = { ...SETTINGS, referee: false };
    await expect(testGame(findGame(counting(wide)), settings)).rejects.toThrow(
      'Add sample(state, seat, random)',
    );
    const sampled = counting(`${wide}, sample: () => ({ add: 3, key: 5n })`);
    expect(await testGame(findGame(sampled), settings)).toMatchObject({ games: 12, faults: [] });
  });
});

it('finds a witness that the circuit refuses', async () => {
  const folder = altered(
    '../test/authoring/high-low',
    'secrets.ts',
    'salt: opening.salt })',
    'salt: opening.salt + 1n })',
  );
  const { message, script } = await faultIn(folder, 'witness', { games: 1, maxTurns: 300 });
  expect(message).toContain("can't prove its last input in compare");
  expect(script.steps).toHaveLength(3);
});

it('names the line of a construct that the compiler refuses', async () => {
  const { message } = await faultIn(
    counting(`check: (s) => (s.total / 2 > 99 ? refuse('no') : accept())`),
    'compile',
  );
  expect(message).toMatch(/rules\.ts:\d+: .*Math\.floor.*(\n.*){2,3}\| +\^{11}$/);
});

it('names the field in which the referee differs', async () => {
  // The compiler takes a table as it is when the module has loaded.
  const folder = counting(
    'setup() { BONUS[0] = 1; return blank(State); }, step(s, i) { s.total += BONUS[0]; return add(s, i); }',
    'const BONUS = [0];',
  );
  const { message } = await faultIn(folder, 'referee', { games: 1 });
  expect(message).toMatch(/^After step, state\.total is \d on chain and \d in TypeScript\.$/);
});

it('finds a call that needs more gas than the adjudicator gives it, with both figures', async () => {
  const folder = counting('out: (s) => s.out | (s.total >= 20 ? toil(45_000) : 0)', TOIL);
  const { message, script } = await faultIn(folder, 'gas', { games: 1 });
  expect(message).toMatch(/^inspect takes \d,\d{3},\d{3} gas and gets 2,000,000 on chain.*Shrink the state/);
  expect(script.steps.length).toBeGreaterThan(6);
});

it('prints a difference from the referee with a script that replay fails on, and exits with 1', async () => {
  // In TypeScript an index past the end gives undefined, and on chain it reverts.
  const folder = counting(
    `step(s, i) { add(s, i); if (TRAPS[s.total] > 6) s.total++; return s; }`,
    'const TRAPS = [0, 1, 2, 3, 4, 5];',
  );
  const tested = await runCommand(['test', '--games', '3'], { cwd: folder });
  expect(tested.status, tested.stderr).toBe(1);
  expect(tested.stdout).toMatch(
    /The referee differs from TypeScript\.\n {2}step works in TypeScript, but reverts on chain. It stops at rules.ts:24: /,
  );
  expect(tested.stdout).toMatch(/Code size +[\d,]+ bytes[\s\S]*Worst step +[\d,]+ gas/);
  const [script] = /\{"script".*/.exec(tested.stdout) as string[];
  expect(JSON.parse(script).steps).toEqual([{ input: { add: 3 } }, { input: { add: 3 } }]);
  writeFileSync(join(folder, 'fault.json'), script);
  const replayed = await runCommand(['replay', 'fault.json', '--game', '.', '--referee'], { cwd: folder });
  expect(replayed).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('The referee differs on step 1'),
  });
});
