import type { Command } from 'commander';
import type { Game } from '../../src/index.ts';
import { compileGameCircuits } from '../../src/proving/node.ts';
import { extendKey, type KeyReport, verifyKey } from '../ceremony/ceremony.ts';
import { checkPhaseOne, HERMEZ } from '../ceremony/phase-one.ts';
import { findGame } from '../games/load-game.ts';
import { loadPart } from '../games/load-kit.ts';
import { UsageError } from '../terminal/errors.ts';
import { createOutput } from '../terminal/output.ts';

interface Options {
  ptau: string;
  ptauHash?: string;
  game?: string;
  name: string;
  verify?: boolean;
  json?: boolean;
}

/** What a key file has room for. */
const NAME_BYTES = 64;

const DONE = { made: 'made a new key', contributed: 'added a contribution', verified: 'the key is sound' };

export function define(command: Command): void {
  command
    .argument('[folder]', "the game's folder, or the name of a built-in game", '.')
    .requiredOption('--ptau <file>', `phase 1: ${HERMEZ.name}`)
    .option('--ptau-hash <hex>', 'the published BLAKE2b-512 of another phase 1 file')
    .option('--game <game>', 'the same as [folder]')
    .option('--name <text>', 'the name that the keys keep for this contribution', 'anonymous')
    .option('--verify', 'only check the keys and list their contributions')
    .action(runCeremony);
}

function describe({ circuit, constraints, action, contributions }: KeyReport): string {
  const lines = contributions.map(({ name, hash }, index) => `  ${index + 1}. ${name}\n     ${hash}`);
  return [`${circuit} (${constraints} constraints): ${DONE[action]}`, ...lines].join('\n');
}

async function runCeremony(folder: string, options: Options): Promise<void> {
  if (Buffer.byteLength(options.name) > NAME_BYTES) {
    throw new UsageError(`--name is too long; use at most ${NAME_BYTES} bytes.`);
  }
  const output = createOutput(options);
  const game = findGame(options.game ?? folder);
  const phaseOne = await checkPhaseOne(options.ptau, options.ptauHash);
  const circuits = await compileGameCircuits(
    game.folder,
    (await loadPart<Game>(game, 'rules')) ?? { circuits: {} },
  );
  const names = Object.keys(circuits);
  if (names.length === 0) output.note(`${game.name} has no circuits, so it needs no keys.`);
  const ceremony = { gameFolder: game.folder, circuits, phaseOne };
  for (const [index, circuit] of names.entries()) {
    output.progress(`Working on ${circuit}`, index, names.length);
    const report = await (options.verify
      ? verifyKey(ceremony, circuit)
      : extendKey(ceremony, circuit, options.name));
    output.result(report, describe(report));
  }
}
