import { type Address, type EIP1193Provider, formatEther, type Hex, numberToHex } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { DEVNET_ID } from '../model/limits.ts';
import type { Purse } from '../model/purse.ts';
import type { Chain } from './connect.ts';
import { ENVELOPE_BYTES, type Work } from './gas-estimates.ts';
import { pause } from './pause.ts';

export interface WalletOptions {
  readonly chain: Chain;
  readonly provider: Pick<EIP1193Provider, 'request'>;
}

/** EIP-1193's code for a request that the user turned down. */
const USER_REJECTED = 4001;
const PLAIN_TRANSFER: Work = { gas: 21_000n, bytes: ENVELOPE_BYTES };
const POLL_MS = 500;
const ARRIVAL_TIMEOUT_MS = 10 * 60_000;

/** Asks a wallet to take this chain into its list, with the RPC that the client uses (EIP-3085). */
export async function addChainToWallet({ chain, provider }: WalletOptions): Promise<void> {
  const id = await chain.id();
  const listing = {
    chainId: numberToHex(id),
    chainName: id === DEVNET_ID ? 'Countersign practice chain' : `Chain ${id}`,
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: [chain.rpcUrl],
  };
  await provider.request({ method: 'wallet_addEthereumChain', params: [listing] }).catch(explain);
}

async function requireNetwork({ chain, provider }: WalletOptions): Promise<Hex> {
  const id = await chain.id();
  const chainId = numberToHex(id);
  const isThere = async (): Promise<boolean> =>
    Number(await provider.request({ method: 'eth_chainId' }).catch(explain)) === id;
  const switchOver = (): Promise<unknown> =>
    provider.request({ method: 'wallet_switchEthereumChain', params: [{ chainId }] });
  if (await isThere()) return chainId;
  await switchOver()
    .catch(async ({ code }: { code?: number }) => {
      // Wallets differ in how they say that they don't know a chain, and in whether adding one selects it.
      if (code === USER_REJECTED) return;
      await addChainToWallet({ chain, provider });
      if (!(await isThere())) await switchOver();
    })
    // The second look decides.
    .catch(() => {});
  if (await isThere()) return chainId;
  throw new ChainError('wrong-network', `The wallet is on another network. Switch it to chain ${id}.`);
}

/** Asks a wallet for its address. Each `send` is one prompt. */
export async function walletPurse({ chain, provider }: WalletOptions): Promise<Purse> {
  const [address] = await provider.request({ method: 'eth_requestAccounts' }).catch(explain);
  if (!address) throw new ChainError('declined', 'The wallet shared no account. Unlock it and try again.');

  async function send(to: Address, wei: bigint, isDue = async () => true): Promise<void> {
    const chainId = await requireNetwork({ chain, provider });
    if (!(await isDue())) return;
    const [held, before] = await Promise.all([chain.balance(address), chain.balance(to)]);
    if (held < wei + (await chain.priceOf(PLAIN_TRANSFER))) {
      const amounts = `holds ${formatEther(held)} ETH, and needs ${formatEther(wei)} and gas`;
      throw new ChainError('funds', `The wallet ${amounts}. Add ether to it, or play for less.`);
    }
    const transaction = { from: address, to, value: numberToHex(wei), chainId };
    await provider.request({ method: 'eth_sendTransaction', params: [transaction] }).catch(explain);
    // The balance is watched and not the hash, which changes if the owner speeds the transfer up.
    for (const deadline = Date.now() + ARRIVAL_TIMEOUT_MS; Date.now() < deadline; await pause(POLL_MS)) {
      // Half is enough to tell, and allows for gas that the account spends meanwhile.
      if ((await chain.balance(to).catch(() => before)) >= before + wei / 2n) return;
    }
    throw new ChainError(
      'stuck',
      "The wallet's transfer has not arrived. Look at it in the wallet, then try again.",
    );
  }

  return { address, balance: () => chain.balance(address), send };
}

function explain(cause: { code?: number; message?: string }): never {
  if (cause.code === USER_REJECTED) {
    throw new ChainError('declined', 'The request was declined in the wallet. Nothing was spent.', { cause });
  }
  throw new ChainError('unreachable', `The wallet failed: ${cause.message}`, { cause });
}
