import { type ChildProcess, fork } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { extname, join } from 'node:path';
import type { Site } from '../build/built.ts';
import { REFEREE_FILE, refereeFolder } from '../build/contracts.ts';
import type { GameFolder } from '../games/load-game.ts';

export type ToBuilder = { folders: string[] } | { job: number; output: string };
export type FromBuilder = { job: number; input: string } | { site: Site } | { error: string };

/** Ends a build whose rules loop for ever as they load. */
const BUILD_TIMEOUT_MS = 300_000;

/** Readies the solc that every builder borrows, on a game that has been built. */
export async function prepareSolc(game: GameFolder): Promise<void> {
  const source = readFileSync(join(refereeFolder(game), REFEREE_FILE), 'utf8');
  await (await import('../../src/compiler/index.ts')).warmUpSolc(source);
}

/**
 * A process for one build. Made ahead of a change, it loads its tools while the author is still typing. It
 * borrows the solc of this process.
 */
export class Builder {
  readonly #child: ChildProcess;
  readonly #site: Promise<Site>;

  constructor() {
    const program = join(import.meta.dirname, `build-child${extname(import.meta.filename)}`);
    this.#child = fork(program, { stdio: ['ignore', 2, 2, 'ipc'] });
    // Bundling has time to spare and solc has none, so solc gets a whole core.
    setPriority(this.#child.pid as number, constants.priority.PRIORITY_BELOW_NORMAL);
    this.#site = new Promise((resolve, reject) => {
      this.#child.on('message', (message: FromBuilder) => {
        if ('input' in message) this.#compile(message.job, message.input).catch(reject);
        else if ('site' in message) resolve(message.site);
        else reject(new Error(message.error));
      });
      this.#child.on('error', reject);
      this.#child.once('close', () =>
        reject(new Error('The build stopped. Look for an endless loop at the top level of the rules.')),
      );
    });
    // The last one is stopped without having been asked to build.
    this.#site.catch(() => {});
  }

  async build(games: readonly GameFolder[]): Promise<Site> {
    const timeout = setTimeout(() => this.stop(), BUILD_TIMEOUT_MS);
    this.#send({ folders: games.map(({ folder }) => folder) });
    try {
      return await this.#site;
    } finally {
      clearTimeout(timeout);
      this.stop();
    }
  }

  stop(): void {
    this.#child.kill();
  }

  async #compile(job: number, input: string): Promise<void> {
    const { ownSolc } = await import('../../src/compiler/index.ts');
    this.#send({ job, output: await ownSolc(input) });
  }

  #send(message: ToBuilder): void {
    this.#child.send(message);
  }
}
