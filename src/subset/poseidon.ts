// The compiler knows this function by name, and calls poseidon-solidity's library for it.
import { poseidon3 as circomlibPoseidon3 } from 'poseidon-lite/poseidon3';
import { FIELD_MODULUS } from './field.ts';

/** circomlib's Poseidon of three field elements. */
export function poseidon3(first: bigint, second: bigint, third: bigint): bigint {
  const elements = [first, second, third];
  const stray = elements.find((element) => element < 0n || element >= FIELD_MODULUS);
  if (stray !== undefined) throw new RangeError(`poseidon3 takes field elements, not ${stray}.`);
  return circomlibPoseidon3(elements);
}
