import { keccak_256 } from '@noble/hashes/sha3.js';
import type { BuiltContract } from '../build/site.ts';
import { InputError } from '../errors.ts';
import type { ChainNode } from './chain-node.ts';

/** Checks the code at each contract's address, and deploys those that are missing. */
export async function ensureDeployed(
  chain: ChainNode,
  contracts: BuiltContract[],
  log: (line: string) => void = () => {},
): Promise<void> {
  const deployed = await Promise.all(contracts.map((contract) => isDeployed(chain, contract)));
  const missing = contracts.filter((_, index) => !deployed[index]);
  if (missing.length === 0) return;
  // Importing viem takes longer than the rest of a start, so only a start that deploys pays for it.
  const { deployContracts } = await import('./deploy-contracts.ts');
  await deployContracts(chain, missing);
  for (const contract of missing) {
    if (!(await isDeployed(chain, contract)))
      throw new InputError(`Deploying ${contract.name} left no code. Try again.`);
    log(`deployed ${contract.name} at ${contract.address}`);
  }
}

async function isDeployed(chain: ChainNode, { name, address, codeHash }: BuiltContract): Promise<boolean> {
  const outcome = await chain.ask('eth_getCode', [address, 'latest']);
  if ('error' in outcome) throw new InputError(`The chain would not show ${name}: ${outcome.error.message}`);
  const code = Buffer.from(`${outcome.result}`.slice(2), 'hex');
  if (code.length === 0) return false;
  if (`0x${Buffer.from(keccak_256(code)).toString('hex')}` === codeHash) return true;
  throw new InputError(`The code at ${address} is not this build's ${name}. Use another chain.`);
}
