import { type Address, getAddress, type Hex } from 'viem';
import { type ChainAccess, emptyAccount } from '../../channel/index.ts';
import { saveFile } from '../ui/save-file.ts';
import { burnerKey, chainAt, openPurse } from './purse.ts';

const KEY = /\b0x[0-9a-f]{64}\b/;
const MAX_FILE_BYTES = 4096;

/** Plain text, so that any other wallet can take the key. */
export async function saveBackup(access: ChainAccess): Promise<void> {
  const { address } = await openPurse(access);
  const lines = [
    'A Countersign wallet. Whoever has this file has the money.',
    `Address: ${getAddress(address)}`,
    `Private key: ${burnerKey()}`,
  ];
  saveFile(
    `countersign-wallet-${address.slice(2, 8)}.txt`,
    new TextEncoder().encode(`${lines.join('\n')}\n`),
  );
}

/** Moves a backup's money here, and returns the wei. The present key stays, since a game's terms may name it. */
export async function restoreBackup(access: ChainAccess, file: File, to: Address): Promise<bigint> {
  const text = await file.slice(0, MAX_FILE_BYTES).text();
  const key = KEY.exec(text.toLowerCase())?.[0] as Hex | undefined;
  if (!key)
    throw new Error('That file is no backup of a wallet. Choose the one named countersign-wallet-….txt.');
  if (key === burnerKey())
    throw new Error('That is a backup of this very wallet, so its money is already here.');
  return emptyAccount(chainAt(access).sender(key), to);
}
