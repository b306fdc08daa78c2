import type { BuiltContract } from '../build/built.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import { resultOf } from './call-rpc.ts';
import { type ChainNode, waitingOut } from './chain-node.ts';
import type { Devnet } from './devnet.ts';

/** Deploys those contracts whose code is not at their address. Earlier editions go only where that is free. */
export async function ensureDeployed(
  node: ChainNode | Devnet,
  built: BuiltContract[],
  log: (line: string) => void,
): Promise<void> {
  const contracts = built.filter(({ isEarlier }) => !isEarlier || 'fund' in node);
  const chain = { ...node, ask: waitingOut(node.ask, log) };
  const codes = await Promise.all(
    contracts.map(({ address }) => chain.ask('eth_getCode', [address, 'latest']).then(resultOf)),
  ).catch((cause) => {
    const message = `Chain ${chain.chainId} does not say what contracts it has (${describeError(cause)}). Check its node.`;
    throw new InputError(message, { cause });
  });
  const missing = contracts.filter(({ deployedBytecode }, index) => codes[index] !== deployedBytecode);
  if (missing.length === 0) return;
  // Importing viem takes longer than the rest of a start, so only a start that deploys pays for it.
  const { deployContracts } = await import('./deploy-contracts.ts');
  await deployContracts(chain, missing, log);
}
