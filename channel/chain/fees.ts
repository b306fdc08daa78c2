import { bytesToHex, encodeFunctionData, type Hex, parseAbi } from 'viem';
import { hasCode } from '../model/chain-error.ts';
import { DEVNET_ID } from '../model/limits.ts';
import type { Work } from './gas-estimates.ts';
import type { Rpc } from './rpc.ts';

/** Wei for one unit of gas: a cap that outlasts several full blocks, and the tip within it. */
export interface Fees {
  readonly cap: bigint;
  readonly tip: bigint;
}

export interface FeeMarket {
  /** Today's fees, and the block that they follow from. */
  fees(): Promise<Fees & { readonly block: number }>;
  /** The wei that an account must hold to pay for this work, at that cap or today's. */
  priceOf(work: Work, cap?: bigint): Promise<bigint>;
}

/** An OP-stack chain charges for a transaction's bytes, and may add an operator's fee. This contract quotes both. */
const ORACLE = '0x420000000000000000000000000000000000000f';
const abi = parseAbi([
  'function getL1Fee(bytes data) view returns (uint256)',
  'function getOperatorFee(uint256 gas) view returns (uint256)',
]);
const SAMPLE_BYTES = 1024;

export function feeMarket(rpc: Rpc, chainId?: number): FeeMarket {
  let hasOracle = chainId !== DEVNET_ID;

  async function fees(): ReturnType<FeeMarket['fees']> {
    const [block, tip] = await Promise.all([
      rpc({ method: 'eth_getBlockByNumber', params: ['latest', false] }),
      rpc({ method: 'eth_maxPriorityFeePerGas' }).then(BigInt),
    ]);
    return { cap: 2n * BigInt(block?.baseFeePerGas ?? 0) + tip, tip, block: Number(block?.number) };
  }

  async function quote(data: Hex): Promise<bigint> {
    const answer = await rpc({ method: 'eth_call', params: [{ to: ORACLE, data }, 'latest'] }).catch(
      // An older oracle lacks the function, and its chain the fee.
      (error: unknown) => (hasCode(error, 'reverted') ? '0x0' : Promise.reject(error)),
    );
    hasOracle = answer !== '0x';
    return hasOracle ? BigInt(answer) : 0n;
  }

  async function surcharge({ gas, bytes }: Work): Promise<bigint> {
    if (!hasOracle) return 0n;
    // The fee goes by compressed size, so random bytes are the worst case.
    const sample = crypto.getRandomValues(new Uint8Array(Math.min(bytes, SAMPLE_BYTES)));
    const quoted = await quote(
      encodeFunctionData({ abi, functionName: 'getL1Fee', args: [bytesToHex(sample)] }),
    );
    if (!hasOracle) return 0n;
    const operator = await quote(encodeFunctionData({ abi, functionName: 'getOperatorFee', args: [gas] }));
    // No transaction can cap this fee, so it gets the same room to rise as the base fee.
    return (2n * quoted * BigInt(bytes)) / BigInt(sample.length || 1) + operator;
  }

  return {
    fees,
    async priceOf(work: Work, cap?: bigint): Promise<bigint> {
      const [price, beside] = await Promise.all([cap ?? fees().then((today) => today.cap), surcharge(work)]);
      return work.gas * price + beside;
    },
  };
}
