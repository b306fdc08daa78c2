import type { AbiValue } from './abi.ts';
import { type Answer, type Call, GAS_PER_CALL } from './runner.ts';

/** What the adjudicator gives `inspect`, which it calls for every state that it is handed. */
export const INSPECT_GAS = 2_000_000;
/** EIP-7825. */
export const TRANSACTION_GAS = 2 ** 24;
/** Rounded up: the transaction with its terms, and the adjudicator's storage, with a proof or with four payouts. */
const ADJUDICATOR_GAS = 500_000;
/** Rounded up: a byte of a state or an input as data, in an event, and in copies. */
const GAS_PER_BYTE = 60;

const REMEDIES: Record<string, string> = {
  inspect:
    'Shrink the state, or have `step` keep in it what `awaited`, `isChance`, `out` and `outcome` need.',
  check: 'Shrink the state, or do less in `check` and `proof`.',
  step: 'Shrink the state, or spread the work of `step` or `roll` over several turns.',
  forfeit: 'Shrink the state, or do less in `forfeit`.',
};

function bytesIn(value: AbiValue): number {
  if (value instanceof Uint8Array) return value.length;
  return typeof value === 'object' ? value.reduce((sum: number, item) => sum + bytesIn(item), 0) : 0;
}

/** The gas that a call to the referee is sure to get from the adjudicator. */
export function allowanceOf({ name, args }: Call): number {
  if (name === 'inspect') return INSPECT_GAS;
  const left = TRANSACTION_GAS - ADJUDICATOR_GAS - GAS_PER_BYTE * bytesIn(args);
  // The same transaction inspects the next state, and a caller always keeps a 64th.
  return Math.floor(((name === 'check' ? left : left - INSPECT_GAS) * 63) / 64);
}

/** Why the adjudicator can't make a call that takes this much gas; undefined if it can. */
export function overAllowance(call: Call, { gas }: Pick<Answer, 'gas'>): string | undefined {
  const allowance = allowanceOf(call);
  if (gas <= allowance) return undefined;
  const [used, given] = [Math.min(gas, GAS_PER_CALL), allowance].map((amount) => amount.toLocaleString('en'));
  return `${call.name} takes ${gas >= GAS_PER_CALL ? 'more than ' : ''}${used} gas and gets ${given} on chain, so a dispute would stick there. ${REMEDIES[call.name]}`;
}
