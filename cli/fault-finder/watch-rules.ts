import { relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { copy, encode, type Game, type ScriptStep, toJson } from '../../src/index.ts';
import { describeError } from '../terminal/errors.ts';
import { Found } from './fault.ts';

type Rule = (...args: never[]) => unknown;

const QUERIES = ['awaited', 'out', 'outcome', 'isChance', 'isSealed', 'check', 'proof'] as const;
const TRANSITIONS = ['step', 'roll', 'forfeit'] as const;

/** A game that is a project of its own has the engine in its folder too, under node_modules. */
function isGamesOwn(file: string, folder: string): boolean {
  return file.startsWith(folder + sep) && !relative(folder, file).split(sep).includes('node_modules');
}

/** What was thrown, with the game's own line that is nearest to it. */
export function describeThrown(error: unknown, folder: string): string {
  const stack = error instanceof Error ? `${error.stack}` : '';
  const own = [...stack.matchAll(/^\s+at (?:.*?\()?(.+):(\d+):\d+\)?$/gm)]
    .map(([, place, line]) => ({ file: place.startsWith('file:') ? fileURLToPath(place) : place, line }))
    .find(({ file }) => isGamesOwn(file, folder));
  const where = own ? ` (${relative('.', own.file)}:${own.line})` : '';
  return `${describeError(error).replace(/\.$/, '')}${where}.`;
}

export function differs(name: string): Found {
  const remedy = 'It may read only its arguments: no clock, Math.random or module-level variable.';
  return new Found('nondeterministic', `${name} gave two results for the same arguments. ${remedy}`);
}

/** The same game, but its functions throw a `Found` where they throw, vary or leave the schema. */
export function watchRules(game: Game, folder: string): Game {
  function call(name: string, rule: Rule, args: unknown[]): unknown {
    try {
      return rule(...(args as never[]));
    } catch (error) {
      const [, seat, input] = args;
      const step: ScriptStep | undefined = name === 'check' ? { input } : undefined;
      const what = step ? `check, for seat ${seat} and the input ${toJson(input)},` : name;
      throw new Found('throws', `${what} throws: ${describeThrown(error, folder)}`, step);
    }
  }

  function stateFrom(name: string, make: () => unknown): unknown {
    const [first, second] = [make(), make()];
    try {
      if (isDeepStrictEqual(encode(game.state, first), encode(game.state, second))) return first;
    } catch (error) {
      const remedy = 'Widen the schema, or keep the value within it.';
      throw new Found('outside-schema', `After ${name}: ${describeError(error)} ${remedy}`);
    }
    throw differs(name);
  }

  const queries = QUERIES.map((name) => [name, (...args: unknown[]) => call(name, game[name], args)]);
  const transitions = TRANSITIONS.map((name) => [
    name,
    (state: unknown, given: unknown) =>
      stateFrom(name, () =>
        call(name, game[name], [
          copy(game.state, state),
          name === 'step' ? copy(game.inputs, given as unknown[]) : given,
        ]),
      ),
  ]);
  const setup = (...args: unknown[]): unknown => stateFrom('setup', () => call('setup', game.setup, args));
  return { ...game, ...Object.fromEntries([...queries, ...transitions]), setup };
}
