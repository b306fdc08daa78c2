import type { Benchmark } from './benchmark.ts';

/** In the order of the table. */
export const BENCHMARKS: Record<string, () => Promise<Benchmark>> = {
  cosign: () => import('./cosign.ts'),
  verify: () => import('./verify.ts'),
  replay: () => import('./replay.ts'),
  browser: () => import('./browser.ts'),
  round: () => import('./round.ts'),
  prove: () => import('./prove.ts'),
  proofs: () => import('./proofs.ts'),
  link: () => import('./link.ts'),
  phone: () => import('./phone.ts'),
  keys: () => import('./keys.ts'),
  long: () => import('./long.ts'),
  list: () => import('./list.ts'),
  memory: () => import('./memory.ts'),
  drawing: () => import('./drawing.ts'),
  serve: () => import('./serve.ts'),
  rebuild: async () => (await import('./rebuild.ts')).newGame,
  'rebuild-chess': async () => (await import('./rebuild.ts')).chess,
  'rebuild-dice': async () => (await import('./rebuild.ts')).liarsDice,
  clone: () => import('./clone.ts'),
  install: () => import('./install.ts'),
  devnet: () => import('./devnet.ts'),
  relay: () => import('./relay.ts'),
  gas: () => import('./gas.ts'),
  sizes: () => import('./sizes.ts'),
};
