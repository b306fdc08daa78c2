import { keccak256 } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import type { Deployed, Manifest } from '../model/manifest.ts';
import type { Rpc } from './rpc.ts';

/** Rejects unless the chain holds this build's adjudicator, the game's referee, and all that they call. */
export async function checkDeployment(rpc: Rpc, manifest: Manifest, game: string): Promise<void> {
  if (!Object.hasOwn(manifest.games, game))
    throw new ChainError('deployment', `This build has no game "${game}".`);
  const { referee, libraries } = manifest.games[game];
  const check = async (name: string, { address, codeHash }: Deployed): Promise<void> => {
    const code = await rpc({ method: 'eth_getCode', params: [address, 'latest'] });
    if (keccak256(code) === codeHash) return;
    const fault = code === '0x' ? 'is not on this chain' : 'has other code on this chain';
    const remedy = 'Reload the page, or have the server updated.';
    throw new ChainError('deployment', `This build's ${name} (${address}) ${fault}. ${remedy}`);
  };
  await Promise.all([
    check('adjudicator', manifest.adjudicator),
    check('referee', referee),
    ...[...manifest.libraries, ...libraries].map((library) => check('library', library)),
  ]);
}
