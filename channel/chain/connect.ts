import type { Address, Hex } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import type { ChainRecord } from '../model/chain-port.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Terms } from '../model/terms.ts';
import { type AccountPort, accountPort, type PortSetting } from './account-port.ts';
import { attests } from './attestation.ts';
import { viewOf } from './chain-view.ts';
import { checkDeployment } from './check-deployment.ts';
import { chainTime } from './clock.ts';
import type { Deployer } from './deploy.ts';
import { feeMarket } from './fees.ts';
import { RESERVE, type Work } from './gas-estimates.ts';
import { followHistory, type History } from './history.ts';
import { balanceOf, connectRpc, type Rpc, type RpcOptions } from './rpc.ts';
import { createSender, type Sender, sendPlain } from './sender.ts';

export interface ChainOptions extends RpcOptions {
  /** How long a transaction may stay unmined before it is sent again at higher fees. */
  readonly patienceMs?: number;
  /** The chain that the RPC must serve. Give it for a purse, or the RPC picks the chain that the purse pays on. */
  readonly chainId?: number;
}

/** One chain, reached through one RPC. Every failure is a `ChainError`. */
export interface Chain extends ChainRecord {
  readonly rpcUrl: string;
  id(): Promise<number>;
  /** The time that a transaction sent now would see, in seconds. Only a view's `now` tells that a window has closed. */
  now(): Promise<number>;
  balance(address: Address): Promise<bigint>;
  /** Wei for one unit of gas, at today's fees. */
  gasPrice(): Promise<bigint>;
  /** Wei that an account must hold to pay for this work, at today's fees. */
  priceOf(work: Work): Promise<bigint>;
  /** Wei that a seat's account is given beside its stake, at today's fees. */
  reserve(): Promise<bigint>;
  /** `account` is a private key: a seat's, or a watchtower's own. */
  port(setting: PortSetting & { readonly account: Hex }): AccountPort;
  /** Rejects unless this is the chain `chainId`, if one is given, and it holds this build's contracts for the game. */
  checkDeployment(manifest: Manifest, game: string, chainId?: number): Promise<void>;
  sender(privateKey: Hex): Sender;
  deployer(privateKey: Hex): Deployer;
}

const PATIENCE_MS = 20_000;

function wrongNetwork(expected: number, served: number): ChainError {
  const message = `The game is on chain ${expected}, but the RPC serves chain ${served}. Use an RPC of that chain.`;
  return new ChainError('wrong-network', message);
}

/** Makes no request until one is needed. */
export function connectChain({
  patienceMs = PATIENCE_MS,
  chainId: pinnedId,
  ...options
}: ChainOptions): Chain {
  const rpc = connectRpc(options);
  const { rpcUrl } = options;
  const market = feeMarket(rpc, pinnedId);
  const histories = new WeakMap<Terms, ReturnType<typeof followHistory>>();
  let knownId: number | undefined;

  async function id(): Promise<number> {
    knownId ??= Number(await rpc({ method: 'eth_chainId' }));
    if (pinnedId !== undefined && knownId !== pinnedId) throw wrongNetwork(pinnedId, knownId);
    return knownId;
  }

  async function requireId(expected: number): Promise<void> {
    const served = await id();
    if (served !== expected) throw wrongNetwork(expected, served);
  }

  function rpcFor({ chainId }: Terms): Rpc {
    return ((call: Parameters<Rpc>[0]) => requireId(chainId).then(() => rpc(call))) as Rpc;
  }

  function historyOf(terms: Terms): Promise<History> {
    const history = histories.get(terms) ?? followHistory(rpcFor(terms), terms);
    histories.set(terms, history);
    return history();
  }

  const sender = (privateKey: Hex): Sender =>
    createSender({ rpc, rpcUrl, market, patienceMs, id }, privateKey);
  const reserve = (): Promise<bigint> => market.priceOf(RESERVE);

  return {
    rpcUrl,
    id,
    sender,
    now: () => id().then(() => chainTime(rpc)),
    balance: (address) => balanceOf(rpc, address),
    gasPrice: async () => BigInt(await rpc({ method: 'eth_gasPrice' })),
    priceOf: (work) => market.priceOf(work),
    reserve,
    port: (setting) => accountPort(rpcFor(setting.terms), sender(setting.account), reserve, setting),
    async checkDeployment(manifest: Manifest, game: string, chainId?: number): Promise<void> {
      if (chainId !== undefined) await requireId(chainId);
      await checkDeployment(rpc, manifest, game);
    },
    read: async (terms) => viewOf(terms, await historyOf(terms)),
    attests: async (terms, named) => attests(terms, await historyOf(terms), named),
    deployer: (privateKey) => ({
      code: (address) => rpc({ method: 'eth_getCode', params: [address, 'latest'] }),
      transact: (to, data) => sendPlain(sender(privateKey), { to, data }),
    }),
  };
}
