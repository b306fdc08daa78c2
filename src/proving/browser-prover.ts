import { hexToBytes } from '@noble/hashes/utils.js';
import { proxy, type Remote, wrap } from 'comlink';
import type { Game } from '../parts/game.ts';
import type { Witness } from '../parts/secrets.ts';
import type { Claim } from '../subset/verdict.ts';
import type { ProvedClaim, Prover } from './prover.ts';
import type { ProverService, TableKeys } from './prover-worker.ts';
import type { KeyChain, KeyNames } from './table-keys/key-chain.ts';

/**
 * Starts a worker that proves and verifies for one game, from `circuits/<game>/` beside the page. `keys` are
 * the manifest's verifying keys, in the order of the game's circuits; a game with no chain can use the folder's. Progress runs from 0 to 1. `pack` is the
 * address of an earlier edition's proving files, which take the folder's place.
 */
export async function loadBrowserProver(
  { name, circuits }: Pick<Game, 'name' | 'circuits'>,
  keys?: readonly `0x${string}`[],
  onProgress: (fraction: number) => void = () => {},
  pack?: string,
): Promise<Prover> {
  const byCircuit =
    keys &&
    Object.fromEntries(
      Object.keys(circuits).map((circuit, index) => [circuit, hexToBytes(keys[index].slice(2))]),
    );
  const worker = new Worker(new URL('./prover-worker.js', import.meta.url), { type: 'module' });
  const service = wrap<ProverService>(worker);
  const source = new URL(pack ?? `circuits/${name}/`, document.baseURI).href;
  await new Promise((resolve, reject) => {
    worker.onerror = (): void => reject(new TypeError('The prover did not load; reload the page.'));
    service.load(source, circuits, byCircuit, proxy(onProgress)).then(resolve, reject);
  }).catch((error: unknown) => {
    worker.terminate();
    throw error;
  });

  return proverIn(service);
}

let tickets = 0;

function proverIn(service: Remote<ProverService>, table?: TableKeys): Required<Prover> {
  return {
    async prove(claim: Claim, witness: Witness, signal?: AbortSignal): Promise<Uint8Array> {
      if (!signal) return service.prove(claim, witness, undefined, table);
      signal.throwIfAborted();
      const ticket = tickets++;
      const abort = (): void => void service.abort(ticket);
      signal.addEventListener('abort', abort);
      return service
        .prove(claim, witness, ticket, table)
        .finally(() => signal.removeEventListener('abort', abort));
    },
    verify: (claim: Claim, proof: Uint8Array): Promise<boolean> => service.verify(claim, proof, table),
    verifyBatch: (batch: readonly ProvedClaim[]): Promise<number> => service.verifyBatch(batch, table),
    async withKeys({ deltas, keyHashes }: KeyNames, chain?: KeyChain): Promise<Prover> {
      const own = { names: { deltas, keyHashes }, chain };
      await service.prepare(own);
      return proverIn(service, own);
    },
    ceremony: { check: (chain) => service.check(chain), contribute: (before) => service.contribute(before) },
  };
}
