import type { Command } from 'commander';
import { standingOfLog, writeTranscript } from '../../channel/transcript.ts';
import { type BotLevel, type Game, type Options, openingPosition, seededRandom } from '../../src/index.ts';
import { writeUserFile } from '../files/user-files.ts';
import { findGame } from '../games/load-game.ts';
import { loadBot, loadGameProver, loadKit, loadNotation } from '../games/load-kit.ts';
import { type BotGame, playBotGame } from '../play/bot-game.ts';
import { checkFaults, type Fault, parseFault, parseOption, parseStake } from '../play/options.ts';
import { describeReport, reportOf } from '../play/report.ts';
import { describeError, UsageError } from '../terminal/errors.ts';
import { CLEAR_LINE, createOutput } from '../terminal/output.ts';
import { repeated, wholeNumber } from '../terminal/parse-option.ts';

interface PlayOptions {
  game: string;
  seats?: number;
  option?: [string, string][];
  stake?: bigint;
  bot: BotLevel;
  seed?: string;
  settle?: boolean;
  transcript?: string;
  fault?: Fault[];
  json?: boolean;
}

function checkTable(game: Game, options: Options, seats: number): void {
  try {
    openingPosition(game, options, seats);
  } catch (error) {
    throw error instanceof RangeError ? new UsageError(describeError(error)) : error;
  }
}

async function play(given: PlayOptions): Promise<void> {
  const { stake = 0n, fault: faults = [], transcript } = given;
  const output = createOutput(given);
  const folder = findGame(given.game);
  const kit = await loadKit(folder);
  const seats = given.seats ?? kit.game.minSeats;
  const options = Object.fromEntries(given.option ?? []);
  checkTable(kit.game, options, seats);
  checkFaults(faults, kit.game, seats);
  const [bot, prover] = await Promise.all([loadBot(folder), loadGameProver(folder, kit.game, output.note)]);
  const random = given.seed === undefined ? Math.random : seededRandom(given.seed);
  const plan: BotGame = {
    kit,
    seats,
    options,
    faults,
    prover,
    choose: (known) => bot.choose(known, given.bot, random),
    onTurn: process.stderr.isTTY ? (turn) => process.stderr.write(`\rTurn ${turn}`) : undefined,
  };

  const startedAt = performance.now();
  const needsChain = given.settle || stake > 0n || faults.length > 0;
  const { witness, receipts, unused } = needsChain
    ? await (await import('../play/devnet-game.ts')).playOnDevnet(folder, plan, stake, output.note)
    : await playBotGame(plan);
  if (plan.onTurn) process.stderr.write(CLEAR_LINE);
  for (const { seat, kind, turn } of unused)
    output.note(`Seat ${seat} had no chance for the fault ${kind} from turn ${turn} on.`);
  const game = { terms: witness.record.terms, entries: await witness.log() };
  const standing = standingOfLog(kit.game, game);
  const report = await reportOf(witness, standing, receipts, startedAt);
  const notation = output.json ? undefined : await loadNotation(folder);
  output.result(report, () => describeReport(report, witness, standing, notation));
  if (transcript) await writeUserFile(transcript, writeTranscript(game));
}

export function define(command: Command): void {
  command
    .requiredOption('--game <game>', "a built-in game's name, or a game's folder")
    .option('--seats <n>', 'how many bots play (default: the least that the game takes)', wholeNumber(2, 4))
    .option('--option <name=value>', 'a game option; repeatable', repeated(parseOption))
    .option('--stake <eth>', 'what each seat pays in; implies --settle', parseStake)
    .option('--bot <level>', "the bots' level, 1 to 3", wholeNumber(1, 3), 2)
    .option('--seed <text>', "makes the bots' choices repeatable; throws stay random")
    .option('--settle', 'start a devnet, and pay out there')
    .option('--transcript <file>', 'write the signed record of the game')
    .option(
      '--fault <seat:kind@turn>',
      'make a seat misbehave; repeatable, implies --settle',
      repeated(parseFault),
    )
    .action(play);
}
