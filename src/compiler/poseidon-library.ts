import poseidon from 'poseidon-solidity';
import type { Address, Hex } from 'viem';
import { getCreate2Address } from 'viem/utils';

/** A contract that a referee calls, at the address that the standard CREATE2 factory gives it with salt zero. */
export interface Library {
  readonly name: string;
  readonly address: Address;
  readonly bytecode: Hex;
  readonly deployedBytecode: Hex;
}

const bytecode = poseidon.PoseidonT4.bytecode as Hex;
const address = getCreate2Address({ from: poseidon.proxy.address as Address, salt: '0x00', bytecode });

// A library's constructor returns the code that follows it, with its own address in the first push.
const EMPTY_PUSH = `73${'00'.repeat(20)}`;
const afterPush = bytecode.slice(bytecode.indexOf(EMPTY_PUSH) + EMPTY_PUSH.length);

export const POSEIDON_LIBRARY: Library = {
  name: 'PoseidonT4',
  address,
  bytecode,
  deployedBytecode: `0x73${address.slice(2).toLowerCase()}${afterPush}`,
};
