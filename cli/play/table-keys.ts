import type { Hex } from 'viem';
import { deltasOf, type KeyChain, keyHashesOf } from '../../channel/local.ts';
import type { Prover } from '../../src/proving/node.ts';

export interface KeyedProver {
  readonly prover?: Prover;
  /** None where the build's keys stay. */
  readonly deltas?: readonly Hex[];
}

/** Each seat contributes in turn, and each chain is checked, as among the clients of a staked table by link. */
export async function makeTableKeys(
  prover: Prover | undefined,
  built: readonly Hex[],
  seats: number,
): Promise<KeyedProver> {
  const { ceremony, withKeys } = prover ?? {};
  if (!ceremony || !withKeys) return { prover };
  let chain: KeyChain | undefined;
  do {
    chain = await ceremony.contribute(chain);
    const fault = await ceremony.check(chain);
    if (fault) throw new Error(`The table's keys fail their check (${fault}); build the game again.`);
  } while (chain.contributions.length < seats);
  const deltas = deltasOf(chain);
  return { deltas, prover: await withKeys({ deltas, keyHashes: keyHashesOf(built, deltas) }, chain) };
}
