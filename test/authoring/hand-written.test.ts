// The layer below private rules: a game that brings its own circom.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildCircuits, circuitsFolder } from '../../cli/build/circuits.ts';
import { findGame } from '../../cli/games/load-game.ts';
import { commitTo, prove } from '../../src/index.ts';
import { loadCircuit, mutantsOf } from '../support/circuit.ts';
import { proverFor } from '../support/circuit-prover.ts';
import game from './high-low/rules.ts';
import { scratchFolder } from './scratch.ts';

const FOLDER = join(import.meta.dirname, 'high-low');
const FILE = join(FOLDER, 'circuits/compare.circom');

const answer = (hidden: bigint, guess: bigint, isHigher: bigint, number = hidden) =>
  [prove('compare', [commitTo(hidden, 9n), guess, isHigher]), { number, salt: 9n }] as const;

const FORGERIES = [answer(5n, 3n, 0n), answer(5n, 3n, 0n, 2n), answer(8n, 7n, 1n), answer(0n, 8n, 0n)];

test('its circuit takes the true answer, and no forgery', async () => {
  const circuit = await loadCircuit(FILE, game.circuits.compare);
  expect(await circuit.accepts(...answer(5n, 3n, 1n))).toBe(true);
  for (const forgery of FORGERIES) expect(await circuit.accepts(...forgery)).toBe(false);
});

test.each(mutantsOf(FILE, game.circuits.compare))('a forgery gets through without $guard', async (mutant) => {
  const weakened = await mutant.load();
  expect(await Promise.all(FORGERIES.map((forgery) => weakened.accepts(...forgery)))).toContain(true);
});

test('it proves with a development key, with no ceremony', async () => {
  const prover = await proverFor(FOLDER);
  const [{ signals }, witness] = answer(5n, 3n, 1n);
  const claim = { circuit: 'compare', signals: [1n, ...signals] };
  const proof = await prover.prove(claim, witness);
  expect(await prover.verify(claim, proof)).toBe(true);
  expect(await prover.verify({ ...claim, signals: claim.signals.with(3, 0n) }, proof)).toBe(false);
});

test('a game that drops its circuits keeps no proving files for its page or edition', async () => {
  const folder = { ...findGame(FOLDER), buildFolder: scratchFolder() };
  expect(await buildCircuits(folder, game)).toHaveLength(1);
  expect(await buildCircuits(folder, { ...game, circuits: {} })).toEqual([]);
  expect(existsSync(circuitsFolder(folder))).toBe(false);
});
