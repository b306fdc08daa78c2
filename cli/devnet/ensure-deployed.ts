import type { BuiltContract } from '../build/built.ts';
import type { ChainNode } from './chain-node.ts';
import type { Devnet } from './devnet.ts';

/** Deploys those contracts whose code is not at their address. */
export async function ensureDeployed(
  chain: ChainNode | Devnet,
  contracts: BuiltContract[],
  log: (line: string) => void,
): Promise<void> {
  const codes = await Promise.all(
    contracts.map(({ address }) => chain.ask('eth_getCode', [address, 'latest'])),
  );
  const missing = contracts.filter(({ deployedBytecode }, index) => {
    const code = codes[index];
    return !('result' in code) || code.result !== deployedBytecode;
  });
  if (missing.length === 0) return;
  // Importing viem takes longer than the rest of a start, so only a start that deploys pays for it.
  const { deployContracts } = await import('./deploy-contracts.ts');
  await deployContracts(chain, missing, log);
}
