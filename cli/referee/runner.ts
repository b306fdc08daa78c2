import type { AbiFunction } from 'viem';
import { toFunctionSelector } from 'viem/utils';
import { type CompiledReferee, compileSolidity, TRACE_ADDRESS } from '../../src/compiler/index.ts';
import { type Anvil, startAnvil } from '../devnet/anvil.ts';
import { type AbiValue, encodeAbi } from './abi.ts';

export interface Call {
  readonly name: string;
  readonly args: readonly AbiValue[];
}

export interface Answer {
  /** What the call returned, as hex without the 0x. Missing if it reverted or ran out of gas. */
  readonly data: string | undefined;
  /** The contract's own work, without the cost of a transaction or of the call. */
  readonly gas: number;
}

/** A referee, or a game's `Rules` contract, on an anvil of its own. */
export interface RefereeRunner {
  run(calls: readonly Call[]): Promise<Answer[]>;
  /** The marks that a traced contract gives in this call. */
  trace(call: Call): Promise<number[]>;
  stop(): Promise<void>;
}

const TARGET = `0x${'11'.repeat(20)}`;
const BATCHER = `0x${'22'.repeat(20)}`;
/** More than any transaction has, so that a call that needs too much can still be measured. */
export const GAS_PER_CALL = 30_000_000;
/** Each mark costs more than most statements do. */
const TRACED_GAS = 10 * GAS_PER_CALL;
/** Keeps a request under anvil's limit of two megabytes. */
const BATCH_CHARACTERS = 1_000_000;

/** Takes calls as `length ‖ data` and answers each with `done ‖ gas ‖ length ‖ data`, in fields of 4 bytes. */
const BATCHER_SOURCE = `// SPDX-License-Identifier: GPL-3.0-or-later
pragma solidity ^0.8.28;
contract Batcher {
    fallback() external {
        assembly {
            function measure(target, start, length) -> done, used {
                used := gas()
                done := staticcall(${GAS_PER_CALL}, target, start, length, 0, 0)
                used := sub(used, gas())
            }
            // The first call to each address warms it, and the second to an empty one shows a call's own cost.
            pop(staticcall(0, ${TARGET}, 0, 0, 0, 0))
            let answered, overhead := measure(0xdead, 0, 0)
            answered, overhead := measure(0xdead, 0, 0)
            let end := 0
            for { let at := 0 } lt(at, calldatasize()) {} {
                let length := shr(224, calldataload(at))
                calldatacopy(end, add(at, 4), length)
                let done, used := measure(${TARGET}, end, length)
                mstore(end, shl(160, or(shl(64, done), or(shl(32, sub(used, overhead)), returndatasize()))))
                returndatacopy(add(end, 12), 0, returndatasize())
                end := add(end, add(12, returndatasize()))
                at := add(at, add(4, length))
            }
            return(0, end)
        }
    }
}`;

export async function startRunner({
  abi,
  deployedBytecode,
  libraries,
}: CompiledReferee): Promise<RefereeRunner> {
  const { Batcher } = await compileSolidity({ 'Batcher.sol': BATCHER_SOURCE }, { viaIR: false });
  const anvil = await startAnvil({ args: ['--gas-limit', String(2 ** 50), '--accounts', '1'] });
  const contracts = [
    { address: TARGET, deployedBytecode },
    { address: BATCHER, deployedBytecode: Batcher.deployedBytecode },
    ...libraries,
  ];
  for (const contract of contracts)
    await anvil.call('anvil_setCode', contract.address, contract.deployedBytecode);
  const functions = abi.filter((item): item is AbiFunction => item.type === 'function');
  const selectors = new Map(functions.map((item) => [item.name, toFunctionSelector(item).slice(2)]));
  const dataOf = ({ name, args }: Call): string => selectors.get(name) + encodeAbi(args);
  return {
    async run(calls: readonly Call[]): Promise<Answer[]> {
      const answers: Answer[][] = [];
      let batch = '';
      for (const [index, call] of calls.entries()) {
        const data = dataOf(call);
        batch += (data.length / 2).toString(16).padStart(8, '0') + data;
        if (batch.length < BATCH_CHARACTERS && index < calls.length - 1) continue;
        answers.push(await send(anvil, batch));
        batch = '';
      }
      return answers.flat();
    },
    async trace(call: Call): Promise<number[]> {
      const request = { to: TARGET, data: `0x${dataOf(call)}`, gas: `0x${TRACED_GAS.toString(16)}` };
      const { calls = [] } = await anvil.call<{ calls?: { to: string; input: string }[] }>(
        'debug_traceCall',
        request,
        'latest',
        { tracer: 'callTracer' },
      );
      return calls.filter(({ to }) => to === TRACE_ADDRESS).map(({ input }) => Number(input));
    },
    stop: anvil.stop,
  };
}

async function send(anvil: Anvil, batch: string): Promise<Answer[]> {
  const hex = await anvil.call<string>('eth_call', { to: BATCHER, data: `0x${batch}` }, 'latest');
  const answers: Answer[] = [];
  for (let at = 2; at < hex.length; ) {
    const [done, gas, length] = [0, 8, 16].map((skip) =>
      Number.parseInt(hex.slice(at + skip, at + skip + 8), 16),
    );
    const end = at + 24 + 2 * length;
    answers.push({ data: done ? hex.slice(at + 24, end) : undefined, gas });
    at = end;
  }
  return answers;
}
