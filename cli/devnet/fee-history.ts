import { quantity } from './call-rpc.ts';
import type { Ledger } from './ledger.ts';
import type { Block, Mined } from './records.ts';

/** A node may give fewer blocks than were asked for. */
const MAX_BLOCKS = 128;

/** The answer to `eth_feeHistory`. Anvil knows only the blocks since the last checkpoint. */
export function feeHistory(ledger: Ledger, count: number, newest: number, percentiles: number[]): object {
  const length = Math.min(count, MAX_BLOCKS, newest + 1);
  const oldest = newest + 1 - length;
  const history = Array.from({ length }, (_, index) => ledger.block(oldest + index) as Mined);
  const blocks = history.map(({ block }) => block);
  return {
    oldestBlock: quantity(oldest),
    baseFeePerGas: [...blocks.map((block) => block.baseFeePerGas), quantity(nextBaseFee(blocks[length - 1]))],
    gasUsedRatio: blocks.map(({ gasUsed, gasLimit }) => Number(gasUsed) / Number(gasLimit)),
    reward: history.map((mined) => percentiles.map((percentile) => quantity(tipAt(mined, percentile)))),
  };
}

/** By EIP-1559, the fee moves by up to an eighth, towards blocks that are half full. */
function nextBaseFee({ baseFeePerGas, gasUsed, gasLimit }: Block): bigint {
  const [fee, target] = [BigInt(baseFeePerGas), BigInt(gasLimit) / 2n];
  const excess = BigInt(gasUsed) - target;
  const change = (fee * excess) / target / 8n;
  return fee + (excess > 0n && change === 0n ? 1n : change);
}

/** The tip paid for that percentile of the block's gas, cheapest first. */
function tipAt({ block, receipts }: Mined, percentile: number): bigint {
  let gas = (Number(block.gasUsed) * percentile) / 100;
  for (const receipt of receipts.toSorted(
    (a, b) => Number(a.effectiveGasPrice) - Number(b.effectiveGasPrice),
  )) {
    gas -= Number(receipt.gasUsed);
    if (gas <= 0) return BigInt(receipt.effectiveGasPrice) - BigInt(block.baseFeePerGas);
  }
  return 0n;
}
