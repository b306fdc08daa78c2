import { expose } from 'comlink';
import type { Circuits } from '../parts/game.ts';
import type { Witness } from '../parts/secrets.ts';
import type { Claim } from '../subset/verdict.ts';
import { browserCurve } from './browser-threads.ts';
import { unpackCircuits } from './circuit-pack.ts';
import { createProver } from './create-prover.ts';
import type { ProvedClaim, Prover } from './prover.ts';
import type { KeyFault } from './table-keys/ceremony.ts';
import type { KeyChain, KeyNames } from './table-keys/key-chain.ts';
import type { VerifyingKeys } from './verifier.ts';

/** Each call names its table's keys in full, so that the worker may forget them. */
export interface TableKeys {
  readonly names: KeyNames;
  readonly chain?: KeyChain;
}

/** Each takes about as much memory as the game's proving keys. */
const TABLES_KEPT = 8;

let prover: Required<Prover>;
/** The least recently used first. */
const tables = new Map<string, Promise<Prover>>();
const ahead = new Map<number, AbortController>();

function proverAt(table?: TableKeys): Prover | Promise<Prover> {
  if (!table) return prover;
  const { names, chain } = table;
  const id = `${names.keyHashes} ${names.deltas} ${chain !== undefined}`;
  const found = tables.get(id) ?? prover.withKeys(names, chain);
  tables.delete(id);
  tables.set(id, found);
  // The next call tries again.
  found.catch(() => tables.delete(id));
  for (const old of [...tables.keys()].slice(0, -TABLES_KEPT)) tables.delete(old);
  return found;
}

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
          `${name}.wires`,
          ...(given ? [] : [`${name}.vkey`]),
        ])
      : [source];
    let done = 0;
    const count = <Value>(value: Value): Value => {
      onProgress(++done / (names.length + 2));
      return value;
    };
    const downloads = names.map((name) => download(new URL(name, source)).then(count));
    const [, ...contents] = await Promise.all([browserCurve().then(count), ...downloads]);
    const files = isFolder
      ? Object.fromEntries(names.map((name, index) => [name, contents[index]]))
      : await unpackCircuits(contents[0]);
    const keys =
      given ?? Object.fromEntries(Object.keys(circuits).map((name) => [name, files[`${name}.vkey`]]));
    const read = async (name: string): Promise<Uint8Array> => files[name];
    prover = count(await createProver({ curve: browserCurve, circuits, keys, read }));
  },

  /** Resolves once the table's keys are ready to use. */
  prepare: async (table: TableKeys): Promise<void> => void (await proverAt(table)),

  /** Work done ahead has a `ticket`, by which `abort` names it. */
  async prove(claim: Claim, witness: Witness, ticket?: number, table?: TableKeys): Promise<Uint8Array> {
    if (ticket === undefined) return (await proverAt(table)).prove(claim, witness);
    const controller = new AbortController();
    ahead.set(ticket, controller);
    try {
      return await (await proverAt(table)).prove(claim, witness, controller.signal);
    } finally {
      ahead.delete(ticket);
    }
  },

  abort: (ticket: number): void => ahead.get(ticket)?.abort(),
  verify: async (claim: Claim, proof: Uint8Array, table?: TableKeys): Promise<boolean> =>
    (await proverAt(table)).verify(claim, proof),
  verifyBatch: async (batch: readonly ProvedClaim[], table?: TableKeys): Promise<number> =>
    (await proverAt(table)).verifyBatch(batch),
  check: (chain: KeyChain): Promise<KeyFault | undefined> => prover.ceremony.check(chain),
  contribute: (before?: KeyChain): Promise<KeyChain> => prover.ceremony.contribute(before),
};

export type ProverService = typeof service;

expose(service);
