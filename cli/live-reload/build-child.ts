// One build, in a process of its own, since Node never imports a changed module again.
import { join } from 'node:path';
import { borrowSolc, translateGame } from '../../src/compiler/index.ts';
import { buildSite } from '../build/build-site.ts';
import { PACKAGE_ROOT } from '../files/package-paths.ts';
import { enableTypeScript } from '../games/enable-typescript.ts';
import { findGame } from '../games/load-game.ts';
import { describeError } from '../terminal/errors.ts';
import type { FromBuilder, ToBuilder } from './builder.ts';

const send = (message: FromBuilder): unknown => process.send?.(message);
const jobs: ((output: string) => void)[] = [];
borrowSolc(
  (input) =>
    new Promise((resolve) => {
      send({ job: jobs.push(resolve) - 1, input });
    }),
);

/** All that a build can do before it reads the game. The template makes the compiler read the engine. */
async function prepare(): Promise<void> {
  await Promise.all([
    import('vite'),
    import('../referee/check-opening.ts'),
    import('../../channel/chain.ts'),
  ]);
  await enableTypeScript();
  translateGame(join(PACKAGE_ROOT, 'template', 'rules.ts'));
}

const prepared = prepare();
process.on('disconnect', () => process.exit());
process.on('message', async (message: ToBuilder) => {
  if ('output' in message) return jobs[message.job](message.output);
  try {
    await prepared;
    send({ site: await buildSite(message.folders.map(findGame)) });
  } catch (error) {
    send({ error: describeError(error) });
  }
});
