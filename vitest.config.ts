import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';

const ROOT = import.meta.dirname;
const DIST = join(ROOT, 'dist');

/** Every other test is in `main`. `npm test` runs that and `alone`: the rest need reference data, root, or minutes. */
const GROUPS = {
  // These patch, end or count what a whole process shares, such as the curve or the file system.
  alone: [
    'test/{proving,store}/*.test.ts',
    'test/{contracts/groth16,server/devnet,compiler/random-coverage}.test.ts',
  ],
  reference: ['test/reference/**/*.test.ts'],
  root: ['test/root/**/*.test.ts'],
  slow: [
    'test/slow/**/*.test.ts',
    // The page, but for its first load and one staked game.
    'test/browser/!(loading|staked-game).test.ts',
    'test/{view/views,empires/view}.test.ts',
    // Matches between bots.
    'test/{reversi,zenet}/bot.test.ts',
    // Each breaks the product in many ways, to show that a check can fail.
    'test/{simulator/invariants,table-simulator/switches,authoring/faults}.test.ts',
    // These build or benchmark many games, or wait for a slow chain.
    'test/{compiler/random-programs,upgrade/release,bench/bench,chain/habit-games,client/finality}.test.ts',
  ],
};

/** A test that imports a source file gets its build, which is what users run, and which a worker loads only once. */
const builtModules: Plugin = {
  name: 'built-modules',
  enforce: 'pre',
  resolveId(specifier, importer) {
    if (specifier === 'countersign') return join(DIST, 'src/index.js');
    if (!importer || !/^\..*\.ts$/.test(specifier)) return undefined;
    const built = join(DIST, relative(ROOT, resolve(dirname(importer), specifier.replace(/ts$/, 'js'))));
    return built.startsWith(DIST) && existsSync(built) ? built : undefined;
  },
};

export default defineConfig({
  plugins: [builtModules],
  test: {
    globalSetup: 'test/support/build-first.ts',
    setupFiles: 'test/support/start-afresh.ts',
    server: { deps: { external: [/\/dist\//] } },
    // viem's hundreds of files would be loaded again for each worker.
    deps: { optimizer: { ssr: { enabled: true, include: ['viem'] } } },
    testTimeout: 120_000,
    hookTimeout: 240_000,
    // Only a failing test waits this long. The default of one second is too short for a busy machine.
    expect: { poll: { timeout: 60_000 } },
    // Many tests wait on a chain or a timer, so three keep two cores busy.
    maxWorkers: 3,
    projects: [
      { name: 'main', include: ['test/**/*.test.ts'], exclude: Object.values(GROUPS).flat() },
      ...Object.entries(GROUPS).map(([name, include]) => ({ name, include })),
    ].map((group) => ({ extends: true as const, test: { ...group, isolate: group.name === 'alone' } })),
  },
});
