import { bytesToHex, encodeFunctionData, type Hex, parseAbi } from 'viem';
import { MOVE_GAS, typicalGas } from '../../channel/chain/gas-estimates.ts';
import { connectRpc } from '../../channel/chain/rpc.ts';
import type { PlayedEntry } from '../../channel/transcript/history.ts';
import { awaitedSeats, stepKind } from '../../src/engine/steps.ts';
import { encode, type Seat, seatList } from '../../src/index.ts';
import { chainOf } from '../platform/chain-of.ts';
import { pageServer } from '../platform/client.ts';
import type { Match } from '../table/match.ts';

const abi = parseAbi([
  'function check(bytes32 channel, bytes state, uint256 seat, bytes input, bool resigning)',
  'function step(bytes state, bytes[] inputs)',
  'function inspect(bytes state)',
]);
const BARE_TRANSACTION = 21_000;

const gas = (amount: number): string =>
  `about ${(Math.round(amount / 1000) * 1000).toLocaleString('en')} gas`;

/** The best guide to a seat's next step: its latest of the kind that is due. Only some seats' moves take a proof. */
function likeliestStep({ recentSteps, title, furthest }: Match, seat: Seat): PlayedEntry | undefined {
  const kind = stepKind(title.game, furthest.view.position);
  return recentSteps.findLast(({ played, entry }) => played.kind === kind && entry.inputs[seat]);
}

/** What the adjudicator asks of the referee when this seat is the last to play the step. */
function refereeCalls({ title, terms, table }: Match, { played, entry }: PlayedEntry, seat: Seat): Hex[] {
  const { inputs, state } = entry;
  const before = bytesToHex(encode(title.game.position, played.before));
  const given = terms.seats.map((_, seat) => bytesToHex(inputs[seat]?.input ?? new Uint8Array()));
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
  const awaited = seatList(awaitedSeats(match.title.game, match.furthest.view.position));
  const seat = awaited.find((other) => match.mine.includes(other)) ?? awaited[0];
  if (seat === undefined) return 'none: the game is over';
  const step = likeliestStep(match, seat);
  if (!step) return 'known once a move like it has been made';
  const chain = chainOf(await pageServer());
  if (chain?.id !== match.terms.chainId) return 'not known, since the game is on another server’s chain';
  const request = connectRpc({ rpcUrl: chain.rpc });
  const estimates = await Promise.all(
    refereeCalls(match, step, seat).map((data) =>
      request({ method: 'eth_estimateGas', params: [{ to: match.terms.referee, data }] }),
    ),
  );
  const rules = estimates.reduce((sum, estimate) => sum + Number(estimate) - BARE_TRANSACTION, 0);
  const proof = step.entry.inputs[seat]?.proof?.length ? MOVE_GAS.proof : 0;
  return `${gas(MOVE_GAS.adjudicator + rules + proof)}${proof ? ' with its proof' : ''}, going by turn ${step.entry.turn}`;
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
