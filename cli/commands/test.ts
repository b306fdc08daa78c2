import type { Command } from 'commander';
import { scriptRecord } from '../../src/index.ts';
import { type Fault, HEADLINES } from '../fault-finder/fault.ts';
import { type TestReport, type TestSettings, testGame } from '../fault-finder/test-game.ts';
import { findGame } from '../games/load-game.ts';
import { createOutput, formatTable } from '../terminal/output.ts';
import { wholeNumber } from '../terminal/parse-option.ts';

export function define(command: Command): void {
  command
    .argument('[folder]', "the game's folder, or the name of a built-in game", '.')
    .option('--games <n>', 'how many random games to play', wholeNumber(1, 1_000_000), 100)
    .option('--seed <text>', 'the same seed plays the same games', 'countersign')
    .option('--max-turns <n>', 'a longer game counts as one that does not end', wholeNumber(1, 100_000), 5000)
    .option('--no-referee', 'play in TypeScript only, with no compiler, chain or circuit')
    .action(test);
}

const count = (amount: number, thing: string): string =>
  `${amount.toLocaleString('en')} ${thing}${amount === 1 ? '' : 's'}`;

function describeFault({ kind, message, script }: Fault, { game }: TestReport): string {
  const lines = [`${HEADLINES[kind]}.`, `  ${message}`];
  if (script) {
    lines.push(`  The shortest script found has ${count(script.steps.length, 'step')}:`);
    lines.push(`  ${JSON.stringify(scriptRecord(game, script))}`);
  }
  return lines.join('\n');
}

function describe(report: TestReport, folder: string): string {
  const { game, games, turns, examinedTurns, faults, codeBytes, gas = {}, constraints = {} } = report;
  const costs = [
    ...(codeBytes ? [['Code size', count(codeBytes, 'byte')]] : []),
    ...Object.entries(gas).map(([name, most]) => [`Worst ${name}`, `${most.toLocaleString('en')} gas`]),
    ...Object.entries(constraints).map(([name, size]) => [`Circuit ${name}`, count(size, 'constraint')]),
  ];
  const parts = [
    `${game.name}: ${count(games, 'game')} and ${count(turns, 'turn')}, of which ${examinedTurns.toLocaleString('en')} also went through the referee.`,
    formatTable(costs),
    ...faults.map((fault) => describeFault(fault, report)),
    faults.length === 0 ? 'No fault found.' : `${count(faults.length, 'fault')} found.`,
    faults.some(({ script }) => script) &&
      `To see where a script leads, save it and run: countersign replay FILE --game ${folder}`,
  ];
  return parts.filter(Boolean).join('\n\n');
}

async function test(folder: string, options: TestSettings & { json?: boolean }): Promise<void> {
  const output = createOutput(options);
  const onGame = (played: number): void => output.progress('Playing', played, options.games);
  const report = await testGame(findGame(folder), { ...options, onGame });
  const faults = report.faults.map((fault) => ({
    ...fault,
    script: fault.script && scriptRecord(report.game, fault.script),
  }));
  output.result({ ...report, game: report.game.name, faults }, () => describe(report, folder));
  if (faults.length > 0) process.exitCode = 1;
}
