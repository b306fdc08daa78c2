import { keccak256 } from 'viem';
import type { Call, ChainPort, Dispute } from '../../channel/model/chain-port.ts';
import reversi from '../../games/reversi/rules.ts';
import { legalSquares } from '../../games/reversi/squares.ts';
import type { CompiledReferee } from '../../src/compiler/referee.ts';
import { blank, encode, openingPosition } from '../../src/index.ts';
import { startChain } from '../../test/support/chain.ts';

export type TransactionGas = Record<
  'deposit' | 'settle' | 'settleByLoser' | 'settleByStranger' | 'dispute' | 'forcedMove' | 'timeout',
  number
>;

/** Fixed, so that every byte of calldata is the same on every run. */
const FUNDING_DEADLINE = 2 ** 32 - 1;

async function gasOf(port: ChainPort, call: Call): Promise<number> {
  const { gas, succeeded } = await port.send(call);
  if (!succeeded) throw new Error(`${call.call} reverted.`);
  return gas;
}

/** Whole transactions of a staked game of Reversi, paid to existing addresses. */
export async function measureTransactions(referee: CompiledReferee): Promise<TransactionGas> {
  const world = await startChain();
  try {
    const terms = { referee: (await world.deploy(referee)).address, fundingDeadline: FUNDING_DEADLINE };
    const position = openingPosition(reversi, {}, 2);
    const state = encode(reversi.position, position);
    async function settleBy(sender: number): Promise<number> {
      const { ports, watchtower, settle } = await world.table(terms);
      const result = { epoch: 0, shares: [1, 0], stateHash: keccak256(state, 'bytes') };
      return gasOf(ports[sender] ?? watchtower, settle(result));
    }

    const game = await world.table({ ...terms, funded: false });
    const [black, white] = game.ports;
    const onChain = async (): Promise<Dispute & { epoch: number }> => ({
      ...((await game.read()).dispute as Dispute),
      epoch: 0,
    });
    const deposit = await gasOf(black, { call: 'deposit', seat: 0 });
    await white.send({ call: 'deposit', seat: 1 });
    const dispute = await gasOf(black, await game.dispute(state, 1));
    const opened = await onChain();
    await world.at(opened.refuteEnds);
    const placement = { square: legalSquares(position.state)[0] };
    const input = encode(reversi.stepInput, { ...blank(reversi.stepInput), input: placement });
    const forcedMove = await gasOf(black, { call: 'play', ...opened, seat: 0, input, last: true });
    const moved = await onChain();
    await world.at(moved.moveEnds);
    const timeout = await gasOf(black, { call: 'timeout', ...moved });
    const [settle, settleByLoser, settleByStranger] = [
      await settleBy(0),
      await settleBy(1),
      await settleBy(-1),
    ];
    return { deposit, settle, settleByLoser, settleByStranger, dispute, forcedMove, timeout };
  } finally {
    await world.stop();
  }
}
