import { join } from 'node:path';
import type { Command } from 'commander';
import { buildGame } from '../build/build-game.ts';
import { loadSite } from '../build/site.ts';
import { findGame } from '../games/load-game.ts';
import { createOutput, formatTable } from '../terminal/output.ts';

export function define(command: Command): void {
  command
    .argument('[folder]', "the game's folder, or the name of a built-in game", '.')
    .option('--pages', 'also bundle the page, for any file host')
    .action(build);
}

async function build(folder: string, options: { pages?: boolean; json?: boolean }): Promise<void> {
  const output = createOutput(options);
  const game = findGame(folder);
  const { referee, keys } = await buildGame(game, output.note);
  const { pagesFolder } = await loadSite([game], { pages: options.pages ?? false, report: output.note });
  const record = {
    game: game.name,
    source: join(game.buildFolder, 'referee', 'Referee.sol'),
    referee: referee.address,
    codeBytes: (referee.deployedBytecode.length - 2) / 2,
    circuits: keys.length,
    pages: pagesFolder,
  };
  const rows = [
    ['Solidity', record.source],
    ['Referee', `${record.codeBytes} bytes, at ${record.referee} on every chain`],
    ['Circuits', `${record.circuits}`],
  ];
  output.result(record, formatTable(record.pages ? [...rows, ['Page', record.pages]] : rows));
}
