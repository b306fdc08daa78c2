import { type ChildProcess, fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildStatus } from '../../channel/relay.ts';
import type { Site } from '../build/built.ts';
import { filesUnder, withImports } from '../build/source-files.ts';
import { type GameFolder, gamePartFiles } from '../games/load-game.ts';
import type { RunningServer } from '../server/start-server.ts';
import { describeError } from '../terminal/errors.ts';
import { keepPages, writeBuildStatus } from './kept-pages.ts';

const POLL_MS = 300;
/** Ends a build whose rules loop for ever as they load. */
const BUILD_TIMEOUT_MS = 300_000;

/** Polling a few files works alike on every system and mount, and with editors that save by renaming. */
function stampOf(games: readonly GameFolder[]): string {
  try {
    const sources = games.flatMap((game) => [
      ...gamePartFiles(game),
      ...['circuits', 'keys'].flatMap((name) => filesUnder(join(game.folder, name))),
    ]);
    return withImports(sources)
      .map((file) => `${file} ${statSync(file).mtimeMs}`)
      .join();
  } catch (error) {
    return describeError(error);
  }
}

/** Builds and serves outside games again whenever their sources change. */
export class SourceFollower {
  readonly #games: readonly GameFolder[];
  readonly #folder: string;
  readonly #note: (text: string) => void;
  #stamp: string;
  #site?: Site;
  #child?: ChildProcess;
  #isStopped = false;

  /** Make it before the first build, so that a change during that build is seen. */
  constructor(games: readonly GameFolder[], data: string, note: (text: string) => void) {
    this.#games = games;
    this.#folder = join(data, 'pages');
    this.#note = note;
    this.#stamp = stampOf(this.#outside);
  }

  get #outside(): GameFolder[] {
    return this.#games.filter(({ builtIn }) => !builtIn);
  }

  /** Serves `site`, and then each later build, until `stop`. */
  async follow(server: RunningServer, site: Site): Promise<void> {
    await this.#adopt(server, site);
    void this.#watch(server);
  }

  stop(): void {
    this.#isStopped = true;
    this.#child?.kill();
  }

  async #watch(server: RunningServer): Promise<void> {
    while (!this.#isStopped) {
      await sleep(POLL_MS);
      const stamp = stampOf(this.#outside);
      if (stamp === this.#stamp || this.#isStopped) continue;
      this.#stamp = stamp;
      try {
        this.#note('The game has changed. Building it again…');
        await this.#announce(server, { isBuilding: true });
        await this.#adopt(server, await this.#build());
        this.#note('The new build is being served.');
      } catch (cause) {
        if (this.#isStopped) return;
        const error = describeError(cause);
        this.#note(`${error}\nThe last good build is still being served.`);
        await this.#announce(server, { error }).catch((failure) => this.#note(describeError(failure)));
      }
    }
  }

  #build(): Promise<Site> {
    const program = join(import.meta.dirname, `build-child${extname(import.meta.filename)}`);
    const child = fork(
      program,
      this.#games.map(({ folder }) => folder),
      { timeout: BUILD_TIMEOUT_MS, stdio: ['ignore', 2, 2, 'ipc'] },
    );
    this.#child = child;
    return new Promise((resolve, reject) => {
      child.once('message', ({ site, error }: { site?: Site; error?: string }) =>
        site ? resolve(site) : reject(new Error(error)),
      );
      child.once('error', reject);
      child.once('close', () =>
        reject(new Error('The build stopped. Look for an endless loop at the top level of the rules.')),
      );
    });
  }

  async #adopt(server: RunningServer, site: Site): Promise<void> {
    // The referee is on the chain before any page names it.
    await server.publish({ ...site, pagesFolder: undefined });
    keepPages(this.#folder, site);
    this.#site = site;
    await this.#announce(server, {});
  }

  async #announce(server: RunningServer, news: Partial<BuildStatus>): Promise<void> {
    const build = createHash('sha256')
      .update(readFileSync(join(this.#folder, 'index.html')))
      .digest('hex');
    writeBuildStatus(this.#folder, { version: 1, build, ...news });
    await server.publish({ ...(this.#site as Site), contracts: [], pagesFolder: this.#folder });
  }
}
