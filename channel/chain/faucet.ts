import type { Address } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { type Endpoint, postJson } from './post-json.ts';

/** Asks a devnet's faucet for ether, and returns the address's new balance. */
export async function drawFromFaucet(
  url: string,
  address: Address,
  headers?: Endpoint['headers'],
): Promise<bigint> {
  const { balance, error }: { balance?: string; error?: string } = await postJson(
    { name: 'The faucet', url, headers },
    { address },
  );
  if (balance === undefined) throw new ChainError('funds', `The faucet gave nothing. ${error}`);
  return BigInt(balance);
}
