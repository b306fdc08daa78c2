import { join } from 'node:path';
import type { Command } from 'commander';
import { isDevelopmentKey } from '../../src/proving/node.ts';
import { buildGame } from '../build/build-game.ts';
import { builtCircuits, type CircuitSummary } from '../build/circuits.ts';
import { REFEREE_FILE, refereeFolder } from '../build/contracts.ts';
import { loadSite } from '../build/site.ts';
import { findGame } from '../games/load-game.ts';
import { createOutput, formatTable } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('[folder]', "the game's folder, or the name of a built-in game", '.')
    .option('--pages', 'also bundle the page, for any file host')
    .action(build);
}

const COSTLIEST_LINES = 4;

function circuitRows({ name, constraints, costs = [] }: CircuitSummary): string[][] {
  return [
    ['Circuit', `${name}, ${constraints} constraints`],
    ...costs
      .slice(0, COSTLIEST_LINES)
      .map((cost) => ['', `${`${cost.constraints}`.padStart(7)}  ${cost.place}`]),
  ];
}

async function build(folder: string, options: { pages?: boolean; json?: boolean }): Promise<void> {
  const output = createOutput(options);
  const game = findGame(folder);
  const { referee, keys } = await buildGame(game, output.note);
  const { pagesFolder } = await loadSite([game], { pages: options.pages ?? false, report: output.note });
  const circuits = builtCircuits(game);
  const record = {
    game: game.name,
    source: join(refereeFolder(game), REFEREE_FILE),
    referee: referee.address,
    codeBytes: (referee.deployedBytecode.length - 2) / 2,
    circuits: keys.length,
    constraints: Object.fromEntries(circuits.map(({ name, constraints }) => [name, constraints])),
    costs: Object.fromEntries(circuits.map(({ name, costs = [] }) => [name, costs])),
    hasDevelopmentKeys: keys.some(isDevelopmentKey),
    pages: pagesFolder,
  };
  const rows = [
    ['Solidity', record.source],
    ['Referee', `${record.codeBytes} bytes, at ${record.referee} on every chain`],
    ...circuits.flatMap(circuitRows),
    ...(record.hasDevelopmentKeys
      ? [
          [
            'Keys',
            `for development, so no stake by link. Make real ones with "countersign ceremony ${folder} --ptau FILE".`,
          ],
        ]
      : []),
  ];
  output.result(record, formatTable(record.pages ? [...rows, ['Page', record.pages]] : rows));
}
