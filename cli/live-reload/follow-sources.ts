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
  readonly #note: (text: string) => void;
  #stamp: string;
  #served: BuildStatus = { version: 1, build: '' };
  #child?: ChildProcess;
  #isStopped = false;

  /** Make it before the first build, so that a change during that build is seen. */
  constructor(games: readonly GameFolder[], note: (text: string) => void) {
    this.#games = games;
    this.#note = note;
    this.#stamp = stampOf(this.#outside);
  }

  get #outside(): GameFolder[] {
    return this.#games.filter(({ builtIn }) => !builtIn);
  }

  /** Gives a server that has `site` each later build, until `stop`. */
  follow(server: RunningServer, site: Site): void {
    this.#adopt(server, site);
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
        server.announce({ ...this.#served, isBuilding: true });
        const site = await this.#build();
        await server.publish(site);
        this.#adopt(server, site);
        this.#note('The new build is being served.');
      } catch (cause) {
        if (this.#isStopped) return;
        const error = describeError(cause);
        this.#note(`${error}\nThe last good build is still being served.`);
        server.announce({ ...this.#served, error });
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

  #adopt(server: RunningServer, { pagesFolder }: Site): void {
    const page = readFileSync(join(pagesFolder as string, 'index.html'));
    this.#served = { version: 1, build: createHash('sha256').update(page).digest('hex') };
    server.announce(this.#served);
  }
}
