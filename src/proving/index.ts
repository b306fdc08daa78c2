// `countersign/prover`: proving in a browser.
export { loadBrowserProver } from './browser-prover.ts';
export type { Prover } from './prover.ts';
