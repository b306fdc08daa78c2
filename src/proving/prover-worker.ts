import { expose } from 'comlink';
import type { Circuits } from '../parts/game.ts';
import type { Witness } from '../parts/secrets.ts';
import type { Claim } from '../subset/verdict.ts';
import { unpackCircuits } from './circuit-pack.ts';
import { createProver } from './create-prover.ts';
import { threadedCurve } from './curve.ts';
import type { ProvedClaim, Prover } from './prover.ts';
import type { VerifyingKeys } from './verifier.ts';

let prover: Prover;
const ahead = new Map<number, AbortController>();

async function download(url: URL): Promise<Uint8Array> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok)
    throw new TypeError(`${url.pathname} did not load; check the connection, and reload the page.`);
  return new Uint8Array(await response.arrayBuffer());
}

const service = {
  /** `source` is a pack, or a folder if it ends in a slash. */
  async load(
    source: string,
    circuits: Circuits,
    given: VerifyingKeys | undefined,
    onProgress: (fraction: number) => void,
  ): Promise<void> {
    const isFolder = source.endsWith('/');
    const names = isFolder
      ? Object.keys(circuits).flatMap((name) => [
          `${name}.zkey`,
          `${name}.wasm`,
          ...(given ? [] : [`${name}.vkey`]),
        ])
      : [source];
    let done = 0;
    const count = <Value>(value: Value): Value => {
      onProgress(++done / (names.length + 2));
      return value;
    };
    const downloads = names.map((name) => download(new URL(name, source)).then(count));
    const [curve, ...contents] = await Promise.all([threadedCurve().then(count), ...downloads]);
    const files = isFolder
      ? Object.fromEntries(names.map((name, index) => [name, contents[index]]))
      : await unpackCircuits(contents[0]);
    const keys =
      given ?? Object.fromEntries(Object.keys(circuits).map((name) => [name, files[`${name}.vkey`]]));
    prover = count(await createProver({ curve, circuits, keys, read: async (name) => files[name] }));
  },

  /** Work done ahead has a `ticket`, by which `abort` names it. */
  prove(claim: Claim, witness: Witness, ticket?: number): Promise<Uint8Array> {
    if (ticket === undefined) return prover.prove(claim, witness);
    const controller = new AbortController();
    ahead.set(ticket, controller);
    return prover.prove(claim, witness, controller.signal).finally(() => ahead.delete(ticket));
  },

  abort: (ticket: number): void => ahead.get(ticket)?.abort(),
  verify: (claim: Claim, proof: Uint8Array): Promise<boolean> => prover.verify(claim, proof),
  verifyBatch: (batch: readonly ProvedClaim[]): Promise<number> => prover.verifyBatch(batch),
};

export type ProverService = typeof service;

expose(service);
