import { bytesToHex, encodeFunctionData, parseAbi } from 'viem';
import { typicalGas } from '../../channel/chain/gas-estimates.ts';
import { connectRpc } from '../../channel/chain/rpc.ts';
import { chainOf } from '../chain-of.ts';
import { pageServer } from '../client.ts';
import type { Match } from '../table/match.ts';

const STEP = parseAbi(['function step(bytes state, bytes[] inputs) view returns (bytes)']);

/** Asks the chain what the referee would spend on the latest step, which is the best guide to the next. */
async function refereeGas({ entries, terms }: Match): Promise<number | undefined> {
  const chain = chainOf(await pageServer());
  const [before, last] = entries.slice(-2);
  if (chain?.id !== terms.chainId || !before || !last || last.timedOut) return undefined;
  const inputs = terms.seats.map((_, seat) => bytesToHex(last.inputs[seat]?.input ?? new Uint8Array()));
  const data = encodeFunctionData({ abi: STEP, args: [bytesToHex(before.state), inputs] });
  return Number(
    await connectRpc({ rpcUrl: chain.rpc })({
      method: 'eth_estimateGas',
      params: [{ to: terms.referee, data }],
    }),
  );
}

/** What it would cost to take this game to the chain now. */
export async function costsOf(match: Match): Promise<[name: string, gas: string][]> {
  const { dispute, settle } = typicalGas(match.names.length);
  const step = await refereeGas(match).catch(() => undefined);
  const gas = (amount: number): string => `about ${amount.toLocaleString('en')} gas`;
  const move =
    step === undefined ? 'known after the first move' : `${gas(step)} for the rules, going by the last step`;
  return [
    ['Next move', move],
    ['Opening a dispute', gas(dispute)],
    ['Settling', gas(settle)],
  ];
}
