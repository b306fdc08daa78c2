import { keccak } from './hashes.ts';

/** The roll's value number `index`, from 0 to `limit - 1`. */
export function drawBigint(roll: bigint, index: number, limit: bigint): bigint {
  return keccak(roll, index) % limit;
}

/** The roll's value number `index`, from 0 to `limit - 1`. */
export function draw(roll: bigint, index: number, limit: number): number {
  return Number(drawBigint(roll, index, BigInt(limit)));
}
