import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findGame, importGamePart } from '../../cli/games/load-game.ts';
import type { Game } from '../../src/parts/game.ts';
import { compileCircuits } from '../../src/proving/compile-circuits.ts';
import { loadProver } from '../../src/proving/node-prover.ts';
import type { Prover } from '../../src/proving/prover.ts';

/** A real prover for a built-in game or a game's folder, with the verifying keys in the game's order. */
export async function proverFor(nameOrFolder: string): Promise<Prover & { keys: Uint8Array[] }> {
  const game = findGame(nameOrFolder);
  const rules = ((await importGamePart(game, 'rules')) as { default: Game }).default;
  const folder = await mkdtemp(join(tmpdir(), 'countersign-prover-'));
  try {
    const built = await compileCircuits(game.folder, rules, folder);
    const keys = Object.values(built).map(({ verifyingKey }) => verifyingKey);
    return { ...(await loadProver(rules.circuits, folder)), keys };
  } finally {
    await rm(folder, { recursive: true });
  }
}
