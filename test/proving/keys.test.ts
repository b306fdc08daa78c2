import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { HERMEZ } from '../../cli/ceremony/phase-one.ts';
import { builtInGames, findGame, importGamePart } from '../../cli/games/load-game.ts';
import zenet from '../../games/zenet/rules.ts';
import { compileCircuits } from '../../src/proving/compile-circuits.ts';
import { readKeyRecord } from '../../src/proving/key-record.ts';

const scratch = await mkdtemp(join(tmpdir(), 'countersign-keys-'));
afterAll(() => rm(scratch, { recursive: true }));

test.each(builtInGames())('the committed keys of $name match its circuits', async (game) => {
  const { circuits } = (await importGamePart(game, 'rules')).default;
  const built = await compileCircuits(game.folder, circuits, join(scratch, game.name));
  const record = await readKeyRecord(game.folder);
  expect(Object.keys(record.circuits).sort()).toEqual(Object.keys(built).sort());
  for (const [name, { verifyingKey }] of Object.entries(built)) {
    expect(record.circuits[name].ptau).toBe(HERMEZ.hash);
    // Until someone contributes, delta equals gamma, and anyone can forge a proof.
    expect(verifyingKey.slice(320, 448)).not.toEqual(verifyingKey.slice(192, 320));
  }
});

const edit = async (file, change) => writeFile(file, change(await readFile(file, 'utf8')));
const HIT = 'circuits/hit.circom';

test.each([
  [
    'has changed since its key was made',
    (at) => edit(at(HIT), (text) => text.replace('count === isHit;', '')),
  ],
  ['is not the key that the ceremony made', (at) => cp(at('keys/pass.zkey'), at('keys/hit.zkey'))],
  ['has no key', (at) => rm(at('keys'), { recursive: true })],
  ['is damaged', (at) => writeFile(at('keys/ceremony.json'), '{')],
  ['write it in', (at) => rm(at(HIT))],
  [
    /does not compile[\s\S]*hit\.circom":\d+/,
    (at) => edit(at(HIT), (text) => text.replace('=== isHit', '=== typo')),
  ],
  [
    'but the rules give [binding, commitment, next, isHit, square]',
    () => {},
    ['commitment', 'next', 'isHit', 'square'],
  ],
])('a build stops with "%s"', async (message, spoil, names = zenet.circuits.hit) => {
  const folder = await mkdtemp(join(scratch, 'game '));
  for (const part of ['circuits', 'keys']) {
    await cp(join(findGame('zenet').folder, part), join(folder, part), { recursive: true });
  }
  await spoil((file) => join(folder, file));
  await expect(compileCircuits(folder, { hit: names }, join(folder, 'build'))).rejects.toThrow(message);
});
