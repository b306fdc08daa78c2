import { secp256k1 } from '@noble/curves/secp256k1.js';
import { signal } from '@preact/signals';
import { createStore, type EIP6963ProviderDetail } from 'mipd';
import { bytesToHex, type Hex } from 'viem';
import {
  addChainToWallet,
  burnerPurse,
  type Chain,
  type ChainAccess,
  ClientError,
  connectChain,
  type Purse,
  walletPurse,
} from '../../channel/index.ts';
import { preferences } from '../app/preferences.ts';

const BURNER_KEY = 'countersign-burner-1';

/** The browser wallets that have announced themselves (EIP-6963). */
export const wallets = signal<readonly EIP6963ProviderDetail[]>([]);

createStore().subscribe(
  (announced) => {
    wallets.value = announced;
  },
  { emitImmediately: true },
);

export function burnerKey(): Hex {
  try {
    if (!localStorage.getItem(BURNER_KEY))
      localStorage.setItem(BURNER_KEY, bytesToHex(secp256k1.utils.randomSecretKey()));
    return localStorage.getItem(BURNER_KEY) as Hex;
  } catch (cause) {
    const message =
      'This browser would not store the wallet’s key, so winnings could be lost. Allow this site to store data.';
    throw new ClientError('storage', message, { cause });
  }
}

const chains = new WeakMap<ChainAccess, Chain>();

export function chainAt(access: ChainAccess): Chain {
  const { id, rpc, headers } = access;
  // The id keeps a link's server from having the purse sign for another chain than the one that the guest saw.
  const chain = chains.get(access) ?? connectChain({ rpcUrl: rpc, headers, chainId: id });
  chains.set(access, chain);
  return chain;
}

function providerOf(wallet: string): EIP6963ProviderDetail['provider'] {
  const provider = wallets.value.find(({ info }) => info.rdns === wallet)?.provider;
  if (provider) return provider;
  throw new ClientError(
    'funds',
    'Your browser wallet is not there. Switch it on, or choose the built-in one under Wallet.',
  );
}

/** The purse of the wallet with this reverse domain name; with none, the burner. */
export async function openPurse(access: ChainAccess, wallet?: string): Promise<Purse> {
  const chain = chainAt(access);
  // A purse is first opened while the table fills. Asked now, this doesn't delay the payment.
  void Promise.allSettled([chain.id()]);
  if (wallet) return walletPurse({ chain, provider: providerOf(wallet) });
  return burnerPurse({ chain, privateKey: burnerKey(), faucetUrl: access.faucet, headers: access.headers });
}

export function chosenPurse(access: ChainAccess): Promise<Purse> {
  return openPurse(access, preferences.value.wallet);
}

/** Never prompts, so a locked wallet's balance is unknown. */
export async function chosenBalance(access: ChainAccess): Promise<bigint | undefined> {
  const { wallet } = preferences.value;
  if (!wallet) return (await openPurse(access)).balance();
  const [address] = await providerOf(wallet).request({ method: 'eth_accounts' });
  return address && chainAt(access).balance(address);
}

export function addChain(access: ChainAccess, wallet: string): Promise<void> {
  return addChainToWallet({ chain: chainAt(access), provider: providerOf(wallet) });
}
