import { bytesToHex, encodeFunctionData, type Hex, parseAbi } from 'viem';
import { MOVE_GAS, typicalGas } from '../../channel/chain/gas-estimates.ts';
import { connectRpc } from '../../channel/chain/rpc.ts';
import type { StepEntry } from '../../channel/protocol/log.ts';
import { stepKind } from '../../src/engine/steps.ts';
import { chainOf } from '../chain-of.ts';
import { pageServer } from '../client.ts';
import type { Match } from '../table/match.ts';

const abi = parseAbi([
  'function check(bytes32 channel, bytes state, uint256 seat, bytes input, bool resigning)',
  'function step(bytes state, bytes[] inputs)',
  'function inspect(bytes state)',
]);
const BARE_TRANSACTION = 21_000;

const gas = (amount: number): string =>
  `about ${(Math.round(amount / 1000) * 1000).toLocaleString('en')} gas`;

/** The latest step of the kind that is due, which is the best guide to the next. */
function likeliestStep({ recentSteps, title, furthest }: Match): StepEntry | undefined {
  const kind = stepKind(title.game, furthest.view.position);
  return recentSteps.findLast(({ played, entry }) => played.kind === kind && !entry.timedOut)?.entry;
}

/** What the adjudicator asks of the referee when the last awaited seat plays this step. */
function refereeCalls({ entries, terms, table }: Match, { turn, inputs, state }: StepEntry): Hex[] {
  const before = bytesToHex(entries[turn - 1].state);
  const given = terms.seats.map((_, seat) => bytesToHex(inputs[seat]?.input ?? new Uint8Array()));
  const seat = inputs.findLastIndex(Boolean);
  const channel = table.state.channelId as Hex;
  return [
    encodeFunctionData({
      abi,
      functionName: 'check',
      args: [channel, before, BigInt(seat), given[seat], false],
    }),
    encodeFunctionData({ abi, functionName: 'step', args: [before, given] }),
    encodeFunctionData({ abi, functionName: 'inspect', args: [bytesToHex(state)] }),
  ];
}

async function nextMove(match: Match): Promise<string> {
  const step = likeliestStep(match);
  if (!step) return 'known once a move like it has been made';
  const chain = chainOf(await pageServer());
  if (chain?.id !== match.terms.chainId) return 'not known, since the game is on another server’s chain';
  const request = connectRpc({ rpcUrl: chain.rpc });
  const estimates = await Promise.all(
    refereeCalls(match, step).map((data) =>
      request({ method: 'eth_estimateGas', params: [{ to: match.terms.referee, data }] }),
    ),
  );
  const rules = estimates.reduce((sum, estimate) => sum + Number(estimate) - BARE_TRANSACTION, 0);
  const proof = step.inputs.findLast(Boolean)?.proof?.length ? MOVE_GAS.proof : 0;
  return `${gas(MOVE_GAS.adjudicator + rules + proof)}${proof ? ' with its proof' : ''}, going by turn ${step.turn}`;
}

/** What each whole transaction would cost, to take this game to the chain now. */
export async function costsOf(match: Match): Promise<[name: string, gas: string][]> {
  const { dispute, settle } = typicalGas(match.names.length);
  return [
    ['Next move', await nextMove(match).catch(() => 'not known, since the chain gave no estimate')],
    ['Opening a dispute', gas(dispute)],
    ['Settling', gas(settle)],
  ];
}
