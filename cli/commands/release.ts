import { relative } from 'node:path';
import { type Command, Option } from 'commander';
import { isDevelopmentKey } from '../../src/proving/node.ts';
import { buildGame, withOwnName } from '../build/build-game.ts';
import { editionIdOf } from '../build/built.ts';
import { keepEdition } from '../editions/keep.ts';
import { keptEditions, releasesFolder, requireWhole } from '../editions/kept.ts';
import { snapshot } from '../editions/snapshot.ts';
import { findGame } from '../games/load-game.ts';
import { InputError } from '../terminal/errors.ts';
import { createOutput, type Output } from '../terminal/output.ts';

interface ReleaseOptions {
  check?: boolean;
  replace?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[folder...]', "each game's folder, or the name of a built-in game", ['.'])
    .option('--check', 'change nothing, and fail unless the game as it is now has been released')
    .addOption(
      new Option('--replace', 'drop the newest release, which nobody has played, for this one').conflicts(
        'check',
      ),
    )
    .action(release);
}

/** Says whether the game's edition is among its releases afterwards. */
async function releaseGame(
  given: string,
  { check, replace }: ReleaseOptions,
  output: Output,
): Promise<boolean> {
  const game = await withOwnName(findGame(given));
  const releases = keptEditions(game).filter(({ isDraft }) => !isDraft);
  releases.forEach(requireWhole);
  const built = await buildGame(game, output.note);
  if (built.keys.some(isDevelopmentKey)) {
    throw new InputError(
      `${game.name} has development keys, with which anyone can forge a hidden move. Run "countersign ceremony ${given} --ptau FILE" first.`,
    );
  }
  const [edition, folder] = [editionIdOf(game, built), releasesFolder(game)];
  const isNew = !releases.some(({ id }) => id === edition);
  if (check && isNew) return false;
  const dropped = replace && isNew ? releases[0]?.id : undefined;
  if (!check) {
    const kept = await snapshot(game, built, output.note);
    keepEdition(folder, kept, (others) => others.filter(({ id }) => id !== dropped));
  }
  const place = relative('.', folder);
  output.result(
    { game: game.name, edition, referee: built.referee.address, folder, isNew, dropped },
    check
      ? `${edition} is released.`
      : `Released ${edition}${dropped ? ` in place of ${dropped}` : ''}. Commit ${place} with the game's sources.`,
  );
  return true;
}

async function release(folders: string[], options: ReleaseOptions): Promise<void> {
  const output = createOutput(options);
  const unreleased: string[] = [];
  for (const folder of folders) if (!(await releaseGame(folder, options, output))) unreleased.push(folder);
  if (unreleased.length === 0) return;
  throw new InputError(
    `New games of ${unreleased.join(', ')} would start under an edition that is not kept, so the next change would strand them. Run "npx countersign release ${unreleased.join(' ')}".`,
  );
}
