import { writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Deployable } from '../../channel/chain.ts';
import { hashOf } from '../editions/kept.ts';
import { BUILD_FOLDER, PACKAGE_ROOT, RUNS_FROM_SOURCE } from '../files/package-paths.ts';
import { type GameFolder, gamePartFile } from '../games/load-game.ts';
import { loadKit } from '../games/load-kit.ts';
import { type BuiltContract, type BuiltReferee, readBuilt } from './built.ts';
import { describeOpenings } from './openings.ts';
import { filesUnder, withImports } from './source-files.ts';
import { type Report, runStage } from './stage.ts';

export const CONTRACTS_FILE = 'contracts.json';
export const REFEREE_FILE = 'Referee.sol';
export const OPENINGS_FILE = 'openings.json';

export async function buildAdjudicator(report?: Report): Promise<BuiltContract> {
  const output = join(BUILD_FOLDER, 'adjudicator');
  async function make(draft: string): Promise<void> {
    const { compileAdjudicator } = await import('./compile-adjudicator.ts');
    await writeContracts(draft, [{ ...(await compileAdjudicator()), name: 'the adjudicator' }]);
  }
  if (RUNS_FROM_SOURCE) {
    const sources = filesUnder(join(PACKAGE_ROOT, 'channel/contracts'));
    const tools = ['cli/build/compile-adjudicator.ts', 'channel/chain/deploy.ts'].map((file) =>
      join(PACKAGE_ROOT, file),
    );
    const inputs = withImports([...sources, ...tools]);
    await runStage({ label: 'the adjudicator', output, inputs, make }, report);
  }
  return readBuilt<BuiltContract[]>(join(output, CONTRACTS_FILE))[0];
}

export const refereeFolder = ({ buildFolder }: GameFolder): string => join(buildFolder, 'referee');

export function readReferee(game: GameFolder): BuiltReferee {
  const [referee, ...libraries] = readBuilt<BuiltContract[]>(join(refereeFolder(game), CONTRACTS_FILE));
  return { referee, libraries };
}

/** Compiles a game's rules to Solidity, which it leaves in referee/Referee.sol, and that to bytecode. */
export async function buildReferee(game: GameFolder, report?: Report): Promise<BuiltReferee> {
  const [output, rules] = [refereeFolder(game), join(game.folder, 'rules.ts')];
  const label = `the referee of ${game.name}`;
  async function make(draft: string): Promise<void> {
    const { compileReferee } = await import('../../src/compiler/index.ts');
    const referee = await compileReferee(rules);
    const kit = await loadKit(game);
    const openings = describeOpenings(kit);
    // Tests hold the built-in games to their gas, so that installing them needs no chain.
    if (!game.builtIn) await (await import('../referee/check-opening.ts')).checkOpening(kit.game, referee);
    await writeFile(join(draft, REFEREE_FILE), referee.source);
    await writeFile(join(draft, OPENINGS_FILE), openings);
    // Terms tell editions apart by address. Bytes after the creation code never run, but they move the address.
    const bytecode = `${referee.bytecode}${hashOf(openings)}` as const;
    await writeContracts(draft, [{ ...referee, bytecode, name: label }, ...referee.libraries]);
  }
  if (RUNS_FROM_SOURCE || !game.builtIn) {
    const engine = [...filesUnder(join(PACKAGE_ROOT, 'src/compiler')), join(PACKAGE_ROOT, 'src/index.ts')];
    const sources = [rules, gamePartFile(game, 'secrets') ?? rules];
    const inputs = [
      ...withImports([...sources, ...engine]),
      join(import.meta.dirname, `openings${extname(import.meta.filename)}`),
    ];
    await runStage({ label, output, inputs, make }, report);
  }
  return readReferee(game);
}

async function writeContracts(folder: string, contracts: (Deployable & { name: string })[]): Promise<void> {
  const { deploymentOf } = await import('../../channel/chain.ts');
  const built = contracts.map(({ name, bytecode, deployedBytecode }): BuiltContract => {
    return { name, ...deploymentOf({ bytecode, deployedBytecode }), bytecode, deployedBytecode };
  });
  await writeFile(join(folder, CONTRACTS_FILE), JSON.stringify(built));
}
