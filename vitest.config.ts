import { defineConfig } from 'vitest/config';

/** `npm test` leaves these groups out: they need reference data, root, or minutes. */
const APART = {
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
    'test/{compiler/random-*,upgrade/release,bench/bench,chain/habit-games,client/finality}.test.ts',
  ],
};

export default defineConfig({
  // The examples import the package by its name, and must get the sources under test.
  resolve: { alias: [{ find: /^countersign$/, replacement: `${import.meta.dirname}/src/index.ts` }] },
  test: {
    globalSetup: 'test/support/build-first.ts',
    // viem's hundreds of files would be loaded again for each test file.
    deps: { optimizer: { ssr: { enabled: true, include: ['viem'] } } },
    testTimeout: 120_000,
    hookTimeout: 240_000,
    // Only a failing test waits this long. The default of one second is too short for a busy machine.
    expect: { poll: { timeout: 60_000 } },
    // Many tests wait on a chain or a timer, so three keep two cores busy.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: { name: 'main', include: ['test/**/*.test.ts'], exclude: Object.values(APART).flat() },
      },
      ...Object.entries(APART).map(([name, include]) => ({
        extends: true as const,
        test: { name, include },
      })),
    ],
  },
});
