import { defineConfig } from 'vitest/config';

/** `npm test` leaves these out: they need reference data, root, or minutes. */
const APART = ['reference', 'root', 'slow'];

export default defineConfig({
  // The examples import the package by its name, and must get the sources under test.
  resolve: { alias: [{ find: /^countersign$/, replacement: `${import.meta.dirname}/src/index.ts` }] },
  test: {
    testTimeout: 120_000,
    hookTimeout: 240_000,
    // Many tests wait on a chain or a timer, so three keep two cores busy.
    maxWorkers: 3,
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          include: ['test/**/*.test.ts'],
          exclude: APART.map((name) => `test/${name}/**`),
        },
      },
      ...APART.map((name) => ({
        extends: true as const,
        test: { name, include: [`test/${name}/**/*.test.ts`] },
      })),
    ],
  },
});
