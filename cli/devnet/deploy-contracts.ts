import { createClient, custom, type Hex, type LocalAccount, parseEther } from 'viem';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { getCode, sendTransaction, waitForTransactionReceipt } from 'viem/actions';
import { type Deployer, deployIfMissing } from '../../channel/chain.ts';
import type { BuiltContract } from '../build/built.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import type { ChainNode } from './chain-node.ts';
import type { Devnet } from './devnet.ts';

const KEY_VARIABLE = 'COUNTERSIGN_DEPLOYER_KEY';

export async function deployContracts(
  chain: ChainNode | Devnet,
  contracts: BuiltContract[],
  log: (line: string) => void,
): Promise<void> {
  const account = 'fund' in chain ? await throwawayAccount(chain) : operatorsAccount(chain, contracts);
  const deployer = deployerOn(chain, account);
  for (const contract of contracts) {
    await deployIfMissing(deployer, contract).catch((cause) => {
      const message = `Deploying ${contract.name} from ${account.address} failed: ${describeError(cause)}`;
      throw new InputError(message, { cause });
    });
    log(`deployed ${contract.name} at ${contract.address}`);
  }
}

/** The contracts have no owner, so nobody needs this key again. */
async function throwawayAccount(devnet: Devnet): Promise<LocalAccount> {
  const account = privateKeyToAccount(generatePrivateKey());
  await devnet.fund(account.address, parseEther('10'));
  return account;
}

function operatorsAccount({ chainId }: ChainNode, missing: BuiltContract[]): LocalAccount {
  try {
    return privateKeyToAccount(process.env[KEY_VARIABLE] as Hex);
  } catch {
    // The library's own message may quote the key.
    const names = missing.map(({ name }) => name).join(', ');
    throw new InputError(
      `Chain ${chainId} lacks ${names}. To deploy, set ${KEY_VARIABLE} to a funded account's private key (0x and 64 hex digits).`,
    );
  }
}

function deployerOn(chain: ChainNode, account: LocalAccount): Deployer {
  const transport = custom({
    async request({ method, params = [] }: { method: string; params?: unknown[] }): Promise<unknown> {
      const outcome = await chain.ask(method, params);
      if ('error' in outcome) throw Object.assign(new Error(outcome.error.message), outcome.error);
      return outcome.result;
    },
  });
  const client = createClient({ account, transport, pollingInterval: 250 });
  return {
    code: async (address) => (await getCode(client, { address })) ?? '0x',
    transact: async (to, data) =>
      waitForTransactionReceipt(client, { hash: await sendTransaction(client, { chain: null, to, data }) }),
  };
}
