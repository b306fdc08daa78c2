import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { HERMEZ } from '../../cli/ceremony/phase-one.ts';
import { builtInGames, findGame, importGamePart } from '../../cli/games/load-game.ts';
import battleship from '../../examples/battleship/rules.ts';
import { compileCircuits } from '../../src/proving/compile-circuits.ts';
import { readKeyRecord } from '../../src/proving/key-record.ts';
import { isDevelopmentKey } from '../../src/proving/prover.ts';
import highLow from '../authoring/high-low/rules.ts';

const scratch = await mkdtemp(join(tmpdir(), 'countersign-keys-'));
afterAll(() => rm(scratch, { recursive: true }));
const isForDevelopment = ({ verifyingKey }) =>
  isDevelopmentKey(`0x${Buffer.from(verifyingKey).toString('hex')}`);

test.each([...builtInGames(), findGame('examples/battleship')])(
  'the committed keys of $name match its circuits',
  async (game) => {
    const built = await compileCircuits(
      game.folder,
      (await importGamePart(game, 'rules')).default,
      join(scratch, game.name),
    );
    const record = await readKeyRecord(game.folder);
    expect(Object.keys(record.circuits).sort()).toEqual(Object.keys(built).sort());
    for (const [name, circuit] of Object.entries(built)) {
      expect(record.circuits[name].ptau).toBe(HERMEZ.hash);
      expect(isForDevelopment(circuit)).toBe(false);
      // Until someone contributes, delta equals gamma, and anyone can forge a proof.
      expect(circuit.verifyingKey.slice(320, 448)).not.toEqual(circuit.verifyingKey.slice(192, 320));
    }
  },
);

const edit = async (file, change) => writeFile(file, change(await readFile(file, 'utf8')));

async function copyOf(game: string) {
  const folder = await mkdtemp(join(scratch, 'game '));
  await cp(game, folder, { recursive: true, filter: (file) => !file.endsWith('/build') });
  return (file = '') => join(folder, file);
}

test('a rule that has changed since its ceremony gets a development key, which is kept for the next build', async () => {
  const at = await copyOf('examples/battleship');
  await edit(at('rules.ts'), (text) => text.replace('isHit: covers(', 'isHit: !covers('));
  const built = await compileCircuits(at(), battleship, at('first'));
  expect(Object.values(built).map(isForDevelopment)).toEqual([false, true]);
  // Only a key that is taken from the last build can be this one.
  await cp(at('first/place.zkey'), at('first/answer.zkey'));
  const again = await compileCircuits(at(), battleship, at('second'), at('first'));
  expect(again.answer.verifyingKey).toEqual(built.place.verifyingKey);
});

const COMPARE = 'circuits/compare.circom';

test.each([
  ['is not the key that the ceremony made', (at) => cp(at('keys/place.zkey'), at('keys/answer.zkey'))],
  ['is damaged', (at) => writeFile(at('keys/ceremony.json'), '{')],
])('a build stops with "%s"', async (message, spoil) => {
  const at = await copyOf('examples/battleship');
  await spoil(at);
  await expect(compileCircuits(at(), battleship, at('build'))).rejects.toThrow(message);
});

test.each([
  ['write it in', (at) => rm(at(COMPARE))],
  [
    /does not compile[\s\S]*compare\.circom":\d+/,
    (at) => edit(at(COMPARE), (text) => text.replace('=== isHigher', '=== typo')),
  ],
  [
    'but the rules give [binding, commitment, isHigher, guess]',
    () => {},
    ['commitment', 'isHigher', 'guess'],
  ],
])(
  'a build of a hand-written circuit stops with "%s"',
  async (message, spoil, compare = highLow.circuits.compare) => {
    const at = await copyOf('test/authoring/high-low');
    await spoil(at);
    await expect(compileCircuits(at(), { circuits: { compare } }, at('build'))).rejects.toThrow(message);
  },
);
