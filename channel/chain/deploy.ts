import { type Address, concat, getContractAddress, type Hex, keccak256, zeroHash } from 'viem';
import type { Deployed } from '../model/manifest.ts';

/** The CREATE2 factory that anvil and nearly every public chain hold at this address. */
export const FACTORY: Address = '0x4e59b44847b379578588920ca78fbf26c0b4956c';

/** A contract with no constructor arguments and no immutables, as the compiler gives it. */
export interface Deployable {
  readonly bytecode: Hex;
  readonly deployedBytecode: Hex;
}

export interface Deployer {
  code(address: Address): Promise<Hex>;
  /** Resolves once the transaction is mined. */
  transact(to: Address, data: Hex): Promise<unknown>;
}

/** Where a contract stands on every chain, and the hash of the code there. */
export function deploymentOf({ bytecode, deployedBytecode }: Deployable): Deployed {
  return {
    address: getContractAddress({ opcode: 'CREATE2', from: FACTORY, salt: zeroHash, bytecode }),
    codeHash: keccak256(deployedBytecode),
  };
}

export async function deployIfMissing(deployer: Deployer, contract: Deployable): Promise<Deployed> {
  const deployed = deploymentOf(contract);
  const isThere = async (): Promise<boolean> =>
    keccak256(await deployer.code(deployed.address)) === deployed.codeHash;
  if (await isThere()) return deployed;
  if ((await deployer.code(FACTORY)) === '0x') {
    throw new Error(
      `This chain has no CREATE2 factory at ${FACTORY}. Deploy that first, or use another chain.`,
    );
  }
  await deployer.transact(FACTORY, concat([zeroHash, contract.bytecode]));
  if (await isThere()) return deployed;
  throw new Error(`The contract did not appear at ${deployed.address}. The chain must run Cancun or later.`);
}
