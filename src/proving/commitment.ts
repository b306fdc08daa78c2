import { poseidon2 } from 'poseidon-lite/poseidon2';

/** `commitTo(0n, 0n)`: the known commitment of a seat that hides nothing. */
export const EMPTY_COMMITMENT =
  14744269619966411208579211824598458697587494354926760081771325075741142829156n;

/** The Poseidon commitment that the circuit template `Commitment` opens. Both arguments are field elements. */
export function commitTo(value: bigint, salt: bigint): bigint {
  return value === 0n && salt === 0n ? EMPTY_COMMITMENT : poseidon2([value, salt]);
}
