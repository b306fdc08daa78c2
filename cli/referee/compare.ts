import { describeError } from '../terminal/errors.ts';
import { type AbiValue, encodeAbi } from './abi.ts';
import type { Call, RefereeRunner } from './runner.ts';

/** A call, with what TypeScript answers to it. Where `expect` throws, the contract must revert. */
export interface Probe extends Call {
  expect(): readonly AbiValue[];
}

export interface Compared<Asked extends Probe = Probe> {
  readonly probe: Asked;
  readonly gas: number;
  /** How the two sides differ, in words. Missing where they agree. */
  readonly difference: string | undefined;
}

const SHOWN_DIGITS = 64;

export async function compare<Asked extends Probe>(
  runner: RefereeRunner,
  probes: readonly Asked[],
): Promise<Compared<Asked>[]> {
  const answers = await runner.run(probes);
  return probes.map((probe, index) => {
    const { data, gas } = answers[index];
    return { probe, gas, difference: differenceOf(probe, data) };
  });
}

function differenceOf(probe: Probe, onChain: string | undefined): string | undefined {
  const { name } = probe;
  let expected: string;
  try {
    expected = encodeAbi(probe.expect());
  } catch (error) {
    return onChain === undefined
      ? undefined
      : `${name} works on chain, but fails in TypeScript: ${describeError(error)}`;
  }
  if (onChain === expected) return undefined;
  if (onChain === undefined) {
    return `${name} works in TypeScript, but reverts on chain. Look for an overflow, a negative bigint, a bad index or too much gas.`;
  }
  let at = 0;
  while (onChain.slice(at, at + SHOWN_DIGITS) === expected.slice(at, at + SHOWN_DIGITS)) at += SHOWN_DIGITS;
  const [theirs, ours] = [onChain, expected].map((hex) => `0x${hex.slice(at, at + SHOWN_DIGITS)}`);
  return `${name} gives ${theirs} on chain and ${ours} in TypeScript, in word ${at / SHOWN_DIGITS} of its result.`;
}
