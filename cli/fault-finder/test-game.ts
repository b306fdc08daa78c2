import {
  type Bot,
  canChoose,
  type Game,
  pick,
  playScript,
  type Random,
  randomChoice,
  resolveOptions,
  type Script,
  samplingRemedy,
  seededRandom,
  toJson,
} from '../../src/index.ts';
import { type GameFolder, rulesFileOf } from '../games/load-game.ts';
import { loadKit, loadPart } from '../games/load-kit.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import type { Costs, Examiner } from './examiner.ts';
import type { Fault, FaultKind } from './fault.ts';
import { type Evidence, lengthOf, shorten } from './shorten.ts';
import { type Plan, type Subject, Trial } from './trial.ts';
import { watchRules } from './watch-rules.ts';

export interface TestSettings {
  readonly games: number;
  readonly seed: string;
  readonly maxTurns: number;
  /** False leaves out the compiler, anvil and the circuits. */
  readonly referee: boolean;
  onGame?(played: number): void;
}

export interface TestReport extends Partial<Costs> {
  readonly game: Game;
  readonly games: number;
  readonly turns: number;
  /** How many of the turns also went through the referee and the circuits. */
  readonly examinedTurns: number;
  readonly faults: readonly Fault[];
}

/** Anvil is slow beside TypeScript, so a long game's later trials are left to TypeScript alone. */
const EXAMINED_TURNS_A_GAME = 20;
const FORFEIT_CHANCE = 0.05;
const SHORTENING_TURNS = { plain: 4000, examined: 400 };

const between = (min: number, max: number, random: Random): number =>
  min + Math.floor(random() * (max - min + 1));

function defaultTable(game: Game): Pick<Plan, 'seats' | 'options'> {
  return { seats: game.minSeats, options: resolveOptions(game.options) };
}

function randomTable(game: Game, random: Random): Pick<Plan, 'seats' | 'options'> {
  const seats = between(game.minSeats, game.maxSeats, random);
  const options = Object.fromEntries(
    Object.entries(game.options).map(([name, spec]) => [
      name,
      'values' in spec ? pick(spec.values, random) : between(spec.min, spec.max, random),
    ]),
  );
  try {
    game.setup(options, seats);
  } catch (error) {
    // That is how `setup` refuses options that don't go together.
    if (error instanceof RangeError) return defaultTable(game);
  }
  return { seats, options };
}

/** Cuts the script where a state first comes round again, if one does. */
function endless(game: Game, script: Script, turns: number): Fault {
  const states = playScript(game, script).steps.map(({ after }) => toJson(after));
  const seen = new Set<string>();
  const again = states.findIndex((state) => seen.size === seen.add(state).size);
  const loop =
    again < 0
      ? ''
      : ` The script's last step leads back to the state after step ${states.indexOf(states[again]) + 1}.`;
  return {
    kind: 'endless',
    message: `A random game is still going after ${turns} turns, so its stakes could stay locked.${loop} Count the turns in the state and stop at a limit, or raise --max-turns.`,
    script: again < 0 ? script : { ...script, steps: script.steps.slice(0, again + 1) },
  };
}

async function subjectOf(folder: GameFolder): Promise<[Game, Subject]> {
  const own = await loadKit(folder);
  const kit = { ...own, game: watchRules(own.game, folder.folder) };
  const bot = canChoose(kit) ? undefined : await loadPart<Bot>(folder, 'bot');
  if (!bot && !canChoose(kit)) throw new InputError(samplingRemedy(kit));
  const choose: Subject['choose'] = (known, random) =>
    bot ? bot.choose(known, 1, random) : randomChoice(kit, known, random);
  return [own.game, { kit, folder: folder.folder, choose }];
}

/** Rules that don't compile are one fault among others, since their games can still be played. */
async function startExaminer(folder: GameFolder, game: Game, faults: Fault[]): Promise<Examiner | undefined> {
  const { compileForExaminer, Examiner } = await import('./examiner.ts');
  const compiled = await compileForExaminer(folder, game).catch((error) => {
    faults.push({ kind: 'compile', message: describeError(error) });
    return undefined;
  });
  return compiled && Examiner.start(game, compiled);
}

/** Plays seeded random games, and returns the shortest script found for each kind of fault. */
export async function testGame(folder: GameFolder, settings: TestSettings): Promise<TestReport> {
  // The compiler names the line of a syntax error, where an import would not.
  const [game, subject] = await subjectOf(folder).catch(async (error) => {
    (await import('../../src/compiler/index.ts')).translateGame(rulesFileOf(folder));
    throw error;
  });
  const faults: Fault[] = [];
  const examiner = settings.referee ? await startExaminer(folder, game, faults) : undefined;
  let dealt = 0;
  function improvise(maxTurns: number): Trial {
    const seed = `${settings.seed}/${dealt}`;
    const random = seededRandom(seed);
    const table = dealt === 0 ? defaultTable(game) : randomTable(game, random);
    const forfeitChance = dealt++ % 3 === 1 && game.hasForfeit ? FORFEIT_CHANCE : 0;
    return new Trial(subject, { ...table, seed, moves: [] }, { random, forfeitChance, maxTurns });
  }
  async function faultsOf(trial: Trial, examine: boolean): Promise<Fault[]> {
    const examined = examine && examiner ? await examiner.examine(trial) : [];
    return trial.fault ? [trial.fault, ...examined] : examined;
  }

  const found = new Map<FaultKind, Evidence>();
  const counts = { games: 0, turns: 0, examinedTurns: 0 };
  try {
    while (counts.games < settings.games) {
      const trial = improvise(settings.maxTurns);
      counts.turns += trial.turns;
      counts.games++;
      settings.onGame?.(counts.games);
      if (!trial.isFinished && !trial.fault) {
        faults.push(endless(game, trial.script(), trial.turns));
        break;
      }
      const examine = Boolean(examiner) && counts.examinedTurns < EXAMINED_TURNS_A_GAME * settings.games;
      if (examine) counts.examinedTurns += trial.turns;
      for (const fault of await faultsOf(trial, examine)) {
        const known = found.get(fault.kind);
        if (!known || lengthOf(fault) < lengthOf(known.fault)) found.set(fault.kind, { fault, trial });
      }
    }
    for (const [kind, evidence] of found) {
      const examine = kind === 'referee' || kind === 'gas' || kind === 'witness';
      faults.push(
        await shorten(evidence, {
          replay: (plan) => new Trial(subject, plan),
          improvise,
          faultsOf: (trial) => faultsOf(trial, examine),
          turns: SHORTENING_TURNS[examine ? 'examined' : 'plain'],
        }),
      );
    }
  } finally {
    await examiner?.stop();
  }
  return { game, ...counts, ...examiner?.costs, faults };
}
