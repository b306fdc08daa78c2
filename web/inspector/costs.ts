import { bytesToHex, encodeFunctionData, type Hex, parseAbi } from 'viem';
import type { PlayedEntry } from '../../channel/index.ts';
import { connectRpc, MOVE_GAS, typicalGas } from '../../channel/index.ts';
import { awaitedSeats, encode, type Seat, seatList, stepKind } from '../../src/index.ts';
import { pageChain } from '../platform/client.ts';
import type { LiveTable } from '../table/live-table.ts';
import { RECENT_STEPS } from '../table/live-table.ts';

const abi = parseAbi([
  'function check(bytes32 channel, bytes state, uint256 seat, bytes input, bool resigning)',
  'function step(bytes state, bytes[] inputs)',
  'function inspect(bytes state)',
]);
const BARE_TRANSACTION = 21_000;

const gas = (amount: number): string =>
  `about ${(Math.round(amount / 1000) * 1000).toLocaleString('en')} gas`;

/** The best guide to a seat's next step: its latest of the kind that is due. Only some seats' moves take a proof. */
function likeliestStep({ sheet, title, furthest }: LiveTable, seat: Seat): PlayedEntry | undefined {
  const kind = stepKind(title.game, furthest.view.position);
  return sheet
    .recent(RECENT_STEPS)
    .findLast(({ played, entry }) => played.kind === kind && entry.inputs[seat]);
}

/** What the adjudicator asks of the referee when this seat is the last to play the step. */
function refereeCalls({ title, terms, table }: LiveTable, { played, entry }: PlayedEntry, seat: Seat): Hex[] {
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

async function nextMove(live: LiveTable): Promise<string> {
  const awaited = seatList(awaitedSeats(live.title.game, live.furthest.view.position));
  const seat = awaited.find((other) => live.standing.mine.includes(other)) ?? awaited[0];
  if (seat === undefined) return 'none: the game is over';
  const step = likeliestStep(live, seat);
  if (!step) return 'known once a move like it has been made';
  const chain = await pageChain();
  if (chain?.id !== live.terms.chainId) return 'not known, since the game is on another server’s chain';
  const request = connectRpc({ rpcUrl: chain.rpc });
  const estimates = await Promise.all(
    refereeCalls(live, step, seat).map((data) =>
      request({ method: 'eth_estimateGas', params: [{ to: live.terms.referee, data }] }),
    ),
  );
  const rules = estimates.reduce((sum, estimate) => sum + Number(estimate) - BARE_TRANSACTION, 0);
  const proof = step.entry.inputs[seat]?.proof?.length ? MOVE_GAS.proof : 0;
  return `${gas(MOVE_GAS.adjudicator + rules + proof)}${proof ? ' with its proof' : ''}, going by turn ${step.entry.turn}`;
}

/** What each whole transaction would cost, to take this game to the chain now. */
export async function costsOf(live: LiveTable): Promise<[name: string, gas: string][]> {
  const { dispute, settle } = typicalGas(live.names.length);
  return [
    ['Next move', await nextMove(live).catch(() => 'not known, since the chain gave no estimate')],
    ['Opening a dispute', gas(dispute)],
    ['Settling', gas(settle)],
  ];
}
