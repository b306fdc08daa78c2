import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { HERMEZ } from '../../cli/ceremony/phase-one.ts';
import { builtInGames, importGamePart } from '../../cli/games/load-game.ts';
import { commitTo } from '../../src/index.ts';
import { proverFor } from '../support/circuit-prover.ts';
import { runCommand } from '../support/command.ts';
import { referenceFile } from '../support/reference-data.ts';

const PTAU = referenceFile(HERMEZ.name);
const ceremony = (...args) => runCommand(['ceremony', '--json', '--ptau', PTAU, ...args]);

const folder = await mkdtemp(join(tmpdir(), 'countersign-ceremony-'));
afterAll(() => rm(folder, { recursive: true }));

test.each(builtInGames())('the keys of $name follow from phase 1 and their contributions', async (game) => {
  const { circuits } = (await importGamePart(game, 'rules')).default;
  const { status, records } = await ceremony('--game', game.name, '--verify');
  expect(status).toBe(0);
  expect(records().map(({ circuit }) => circuit)).toEqual(Object.keys(circuits));
});

test("a game's own folder gets a key and a second contribution, and a spoilt key is caught", async () => {
  await mkdir(join(folder, 'circuits'));
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  await writeFile(join(folder, 'rules.ts'), "export default { circuits: { open: ['commitment'] } };");
  await writeFile(
    join(folder, 'circuits/open.circom'),
    `pragma circom 2.1.0;
    include "countersign/commitment.circom";
    template Open() {
      signal input binding, commitment, value, salt;
      signal opened <== Commitment()(value, salt);
      opened === commitment;
    }
    component main { public [binding, commitment] } = Open();`,
  );
  const [first] = (await ceremony(folder, '--name', 'first: é')).records();
  const [second] = (await ceremony(folder)).records();
  expect(first).toMatchObject({
    action: 'made',
    contributions: [{ name: 'first: é', hash: expect.stringMatching(/^[\da-f]{128}$/) }],
  });
  expect(second).toMatchObject({
    action: 'contributed',
    contributions: [first.contributions[0], { name: 'anonymous' }],
  });

  const prover = await proverFor(folder);
  const claim = { circuit: 'open', signals: [1n, commitTo(2n, 3n)] };
  const proof = await prover.prove(claim, { value: 2n, salt: 3n });
  expect(await prover.verify(claim, proof)).toBe(true);
  expect(await prover.verify({ ...claim, signals: claim.signals.with(0, 2n) }, proof)).toBe(false);

  const file = join(folder, 'keys/open.zkey');
  const spoilt = await readFile(file);
  spoilt[spoilt.length >> 1] ^= 1;
  await writeFile(file, spoilt);
  expect(await ceremony(folder)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('fails its check'),
  });
  expect(spoilt.equals(await readFile(file))).toBe(true);
});

test('a phase 1 file with another hash is refused', async () => {
  const { status, stderr } = await ceremony('zenet', '--verify', '--ptau', import.meta.filename);
  expect([status, stderr]).toEqual([1, expect.stringContaining('does not have the expected BLAKE2b-512')]);
});
