import { toJson } from '../../src/index.ts';
import { describeError } from '../terminal/errors.ts';
import { AbiReader, type AbiValue, encodeAbi } from './abi.ts';
import type { Call, RefereeRunner } from './runner.ts';

/** A call, with what TypeScript answers to it. Where `expect` throws, the contract must revert. */
export interface Probe extends Call {
  expect(): readonly AbiValue[];
  /** The results by name, for saying which of them differs. */
  read(results: AbiReader): object;
}

export interface Compared<Asked extends Probe = Probe> {
  readonly probe: Asked;
  readonly gas: number;
  /** How the two sides differ, in words. Missing where they agree. */
  readonly difference: string | undefined;
  readonly reverted: boolean;
}

export async function compare<Asked extends Probe>(
  runner: RefereeRunner,
  probes: readonly Asked[],
): Promise<Compared<Asked>[]> {
  const answers = await runner.run(probes);
  return probes.map((probe, index) => {
    const { data, gas } = answers[index];
    return { probe, gas, difference: differenceOf(probe, data), reverted: data === undefined };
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
  if (onChain === undefined) return `${name} works in TypeScript, but reverts on chain.`;
  const [theirs, ours] = [onChain, expected].map((hex) => probe.read(new AbiReader(hex)));
  return `After ${name}, ${firstDifference(theirs, ours, '')}.`;
}

function firstDifference(theirs: unknown, ours: unknown, path: string): string {
  const [onChain, inNode] = [theirs, ours].map(
    (value) => (typeof value === 'object' ? (value ?? {}) : {}) as Record<string, unknown>,
  );
  const key = Object.keys(inNode).find(
    (name) => name in onChain && toJson(onChain[name]) !== toJson(inNode[name]),
  );
  if (key === undefined)
    return `${path || 'the result'} is ${toJson(theirs)} on chain and ${toJson(ours)} in TypeScript`;
  return firstDifference(
    onChain[key],
    inNode[key],
    Array.isArray(ours) ? `${path}[${key}]` : path ? `${path}.${key}` : key,
  );
}
