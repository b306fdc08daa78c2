import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BuildStatus } from '../../channel/relay.ts';
import type { Site } from '../build/built.ts';
import { filesUnder, withImports } from '../build/source-files.ts';
import { forgetStages } from '../build/stage.ts';
import { type GameFolder, gamePartFiles } from '../games/load-game.ts';
import type { RunningServer } from '../server/start-server.ts';
import { describeError } from '../terminal/errors.ts';
import { Builder, prepareSolc } from './builder.ts';

const POLL_MS = 50;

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
  #builder?: Builder;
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

  get #hasChanged(): boolean {
    return stampOf(this.#outside) !== this.#stamp;
  }

  /** Gives a server that has `site` each later build, until `stop`. */
  follow(server: RunningServer, site: Site): void {
    this.#adopt(server, site);
    prepareSolc(this.#outside[0]).catch((error) => this.#note(describeError(error)));
    void this.#watch(server);
  }

  stop(): void {
    this.#isStopped = true;
    this.#builder?.stop();
  }

  async #watch(server: RunningServer): Promise<void> {
    while (!this.#isStopped) {
      // A build that a save overtook may hold a part of each version. It is not served, and none of it is used again.
      if (this.#hasChanged) for (const { buildFolder } of this.#outside) forgetStages(buildFolder);
      this.#builder = new Builder();
      while (!this.#isStopped && !this.#hasChanged) await sleep(POLL_MS);
      if (!this.#isStopped) await this.#rebuild(server, this.#builder);
    }
  }

  async #rebuild(server: RunningServer, builder: Builder): Promise<void> {
    this.#stamp = stampOf(this.#outside);
    this.#note('The game has changed. Building it again…');
    server.announce({ ...this.#served, isBuilding: true });
    try {
      const site = await builder.build(this.#games);
      if (this.#hasChanged) return;
      await server.publish(site);
      this.#adopt(server, site);
      this.#note('The new build is being served.');
    } catch (cause) {
      if (this.#isStopped || this.#hasChanged) return;
      const error = describeError(cause);
      this.#note(`${error}\nThe last good build is still being served.`);
      server.announce({ ...this.#served, error });
    }
  }

  #adopt(server: RunningServer, { pagesFolder }: Site): void {
    const page = readFileSync(join(pagesFolder as string, 'index.html'));
    this.#served = { version: 1, build: createHash('sha256').update(page).digest('hex') };
    server.announce(this.#served);
  }
}
