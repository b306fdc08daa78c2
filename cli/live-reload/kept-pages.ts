import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { BUILD_STATUS_FILE, type BuildStatus, earlierPage } from '../../channel/relay.ts';
import type { Site } from '../build/built.ts';
import { filesUnder } from '../build/source-files.ts';

/** Hidden, so that it is not served. */
const INDEX_FILE = '.builds.v1.json';
const KEPT_BUILDS = 50;

/** A build's own copies of index.html, and the files that those load. */
interface KeptBuild {
  readonly pages: string[];
  readonly assets: string[];
}

/** Puts a build into `folder` beside the pages of earlier rules, on which games that began under those can end. */
export function keepPages(folder: string, { manifest, pagesFolder }: Site): void {
  const source = pagesFolder as string;
  const current = filesUnder(source).map((file) => relative(source, file));
  const pages = Object.values(manifest.games).map(({ referee }) => earlierPage(referee.address));
  const index = join(folder, INDEX_FILE);
  const earlier: KeptBuild[] = existsSync(index) ? JSON.parse(readFileSync(index, 'utf8')) : [];
  const builds = [...earlier, { pages, assets: current.filter((file) => file.startsWith('assets')) }];
  // A build that a later one replaces whole is kept for one more round, for the tabs that still run it.
  const kept = builds
    .filter(
      (build, at) =>
        at >= builds.length - 2 ||
        !builds.slice(at + 1).some((later) => `${later.pages}` === `${build.pages}`),
    )
    .slice(-KEPT_BUILDS);
  cpSync(source, folder, { recursive: true });
  for (const page of pages) cpSync(join(source, 'index.html'), join(folder, page));
  const wanted = new Set([...current, ...kept.flatMap((build) => [...build.pages, ...build.assets])]);
  for (const file of filesUnder(folder)) if (!wanted.has(relative(folder, file))) rmSync(file);
  writeFileSync(index, JSON.stringify(kept));
}

export function writeBuildStatus(folder: string, status: BuildStatus): void {
  writeFileSync(join(folder, BUILD_STATUS_FILE), JSON.stringify(status));
}
