import type { Command } from 'commander';
import { GameFile } from '../../src/files.ts';
import {
  type Game,
  generalNotation,
  hasEnded,
  isGeneralScript,
  type Notation,
  NotationError,
  type Replayed,
  seededEntropy,
} from '../../src/index.ts';
import { keptEditions } from '../editions/kept.ts';
import { chunksOfUserFile } from '../files/user-files.ts';
import { builtInGames, findGame, type GameFolder, rulesFileOf } from '../games/load-game.ts';
import { loadKit, loadNotation } from '../games/load-kit.ts';
import type { RefereeReport, ReplayChecker } from '../referee/check-replays.ts';
import { InputError, printable } from '../terminal/errors.ts';
import { createOutput, type Output } from '../terminal/output.ts';

interface ReplayOptions {
  game?: string;
  referee?: boolean;
  json?: boolean;
}

interface Replay {
  readonly game: Game;
  readonly notation: Notation;
  readonly output: Output;
  readonly checker: ReplayChecker | undefined;
}

/** How many games are on their way through anvil while the next is prepared. */
const GAMES_IN_FLIGHT = 4;
/** Over a million Reversi games. */
const MAX_BYTES = 256 * 2 ** 20;

export function define(command: Command): void {
  command
    .argument(
      '<file>',
      'Reversi games as moves, a table, PGN, SGF, GGF or WTHOR; or scripts, a JSON object a line',
    )
    .option(
      '--game <game>',
      'a built-in game or a folder (default: the one that the scripts name, or reversi)',
    )
    .option('--referee', 'also take each step through the generated Solidity, and fail on any difference')
    .action(replayFile);
}

async function replayFile(file: string, options: ReplayOptions): Promise<void> {
  const games = new GameFile(chunksOfUserFile(file, MAX_BYTES));
  const folder = options.game === undefined ? gameNamedIn(games.start, file) : findGame(options.game);
  const isGeneral = isGeneralScript(games.start);
  const game =
    isGeneral && !options.referee
      ? await editionThatReads(folder, games.start)
      : (await loadKit(folder)).game;
  const notation = isGeneral ? generalNotation(game) : await loadNotation(folder);
  const output = createOutput(options);
  let checker: ReplayChecker | undefined;
  if (options.referee) {
    if (!output.json) output.note(`Compiling the rules of ${game.name} to Solidity…`);
    const { startReplayChecker } = await import('../referee/check-replays.ts');
    checker = await startReplayChecker(game, rulesFileOf(folder));
  }
  try {
    if (await replayGames({ game, notation, output, checker }, games)) process.exitCode = 1;
  } catch (error) {
    throw error instanceof NotationError ? new InputError(`${file}: ${error.message}`) : error;
  } finally {
    await checker?.stop();
  }
}

function reads(game: Game, script: string): boolean {
  try {
    return [...generalNotation(game).replay(script, seededEntropy('replay'))].length > 0;
  } catch (error) {
    if (error instanceof NotationError) return false;
    throw error;
  }
}

/** A script names no edition, so it goes to the newest whose inputs its first line fits. */
async function editionThatReads(folder: GameFolder, text: string): Promise<Game> {
  const [{ game: newest }, [script]] = [await loadKit(folder), text.trimStart().split('\n', 1)];
  if (reads(newest, script)) return newest;
  for (const edition of keptEditions(folder).filter(({ isDraft }) => !isDraft)) {
    const { game } = await loadKit(edition);
    if (reads(game, script)) return game;
  }
  return newest;
}

/** A file may name only a built-in game: a folder would let it choose code to run. */
function gameNamedIn(text: string, file: string): GameFolder {
  if (!/\{\s*"\w+"\s*:/.test(text)) return findGame('reversi');
  const name = /"game"\s*:\s*"([^"\n]{0,64})"/.exec(text)?.[1];
  const game = builtInGames().find((builtIn) => builtIn.name === name);
  if (game) return game;
  const problem =
    name === undefined ? 'has scripts that name no game' : `is for "${name}", which is not built in`;
  throw new InputError(`${file} ${problem}. Name the game or its folder with --game.`);
}

/** Prints each game in turn, and says whether any had a refused move. */
async function replayGames(replay: Replay, file: GameFile): Promise<boolean> {
  const { notation, output, checker } = replay;
  const pending: [Replayed, Promise<RefereeReport> | undefined][] = [];
  let [games, refused] = [0, 0];
  const printDownTo = async (count: number): Promise<void> => {
    while (pending.length > count) {
      const [[replayed, checked], ...rest] = pending.splice(0);
      // After a difference nothing more is printed, so the rest go back only once this game has passed.
      const referee = await checked;
      pending.push(...rest);
      games++;
      if (replayed.report.refused) refused++;
      output.result({ ...replayed.report, ...(referee && { referee }) }, () =>
        describe(replay, replayed, games, referee),
      );
    }
  };
  try {
    // Salts decide nothing in a replay, and fixed ones make a difference repeatable.
    for (const replayed of file.replay(notation, seededEntropy('replay'))) {
      const checked = checker?.check(replayed);
      checked?.catch(() => {});
      pending.push([replayed, checked]);
      await printDownTo(checker ? GAMES_IN_FLIGHT : 0);
    }
  } finally {
    await printDownTo(0);
  }
  if (games > 1 && !output.json) output.note(`${games} games, ${refused} with a refused move.`);
  return refused > 0;
}

function describe(
  { game, notation }: Replay,
  replayed: Replayed,
  count: number,
  referee?: RefereeReport,
): string {
  const { line, options, seats, steps, report, names = [], event, refusedMove } = replayed;
  const players = names.flatMap((name, seat) => (name ? `${name} (seat ${seat})` : []));
  const about = [players.join(' against '), event].filter(Boolean).join(', ');
  const { winners, refused } = report;
  const state = steps.at(-1)?.after ?? game.setup(options, seats);
  const isOver = hasEnded(game, state);
  let ending = isOver ? 'Nobody wins.' : 'The game is not over.';
  if (winners.length === 1) ending = `Seat ${winners[0]} wins.`;
  if (winners.length > 1) ending = `Seats ${winners.join(' and ')} share the win.`;
  return [
    `${line > 0 ? `The game on line ${line}` : `Game ${count}`}${about && `: ${printable(about)}`}`,
    notation.print(state),
    ...(refused
      ? [
          `Move ${refused.at + 1}${refusedMove ? `, ${refusedMove},` : ''} is refused (${refused.reason}); this is the position before it.`,
        ]
      : []),
    ending,
    ...(referee
      ? [`The referee agrees on all ${referee.steps} steps; the costliest takes ${referee.maxGas} gas.`]
      : []),
    '',
  ].join('\n');
}
