import { formatEther } from 'viem/utils';
import type { Receipt } from '../../channel/chain.ts';
import type { Session } from '../../channel/local.ts';
import { stepEntries } from '../../channel/transcript.ts';
import { type Notation, seatList, seatsWith } from '../../src/index.ts';
import { formatTable } from '../terminal/output.ts';

export interface GameReport {
  readonly turns: number;
  readonly proofs: number;
  readonly winners: readonly number[];
  /** `dispute` if one was opened, even where the seats went on to settle. */
  readonly ending: 'cooperative' | 'dispute';
  readonly payouts: readonly bigint[];
  readonly transactions: readonly Pick<Receipt, 'call' | 'gas'>[];
  readonly ms: number;
}

/** What `play` and `join` print, as one seat saw the game. */
export async function reportOf(
  session: Session,
  receipts: readonly Receipt[],
  startedAt: number,
): Promise<GameReport> {
  const { turn, epoch, ending, closing } = session.view;
  const steps = stepEntries(await session.log());
  const wasDisputed =
    epoch > 0 ||
    (closing && /adjudicated|abandoned/.test(closing.kind)) ||
    receipts.some(({ call }) => call === 'dispute');
  return {
    turns: turn,
    proofs: steps.flatMap(({ inputs }) => inputs).filter((given) => given?.proof).length,
    winners: seatList(seatsWith(ending?.shares ?? [])),
    ending: wasDisputed ? 'dispute' : 'cooperative',
    payouts: closing && 'payouts' in closing ? closing.payouts : session.record.terms.seats.map(() => 0n),
    transactions: receipts.map(({ call, gas }) => ({ call, gas })),
    ms: Math.round(performance.now() - startedAt),
  };
}

export function describeWinners(winners: readonly number[]): string {
  if (winners.length === 0) return 'No winner yet';
  return winners.length === 1 ? `Seat ${winners[0]} wins` : `Seats ${winners.join(' and ')} share the result`;
}

export function describeReport(report: GameReport, session: Session, notation?: Notation): string {
  const { turns, proofs, winners, ending, payouts, transactions, ms } = report;
  const how = ending === 'dispute' ? ', through a dispute' : '';
  const parts = [
    notation?.print(session.view.position.state),
    `${describeWinners(winners)} after ${turns} turns${proofs ? ` and ${proofs} proofs` : ''}${how} (${ms} ms).`,
    payouts.some(Boolean) &&
      formatTable([
        ['Seat', 'Payout'],
        ...payouts.map((wei, seat) => [`${seat}`, `${formatEther(wei)} ETH`]),
      ]),
    transactions.length > 0 &&
      formatTable([
        ['Call', 'Gas'],
        ...transactions.map(({ call, gas }) => [call, gas.toLocaleString('en')]),
      ]),
  ];
  return parts.filter(Boolean).join('\n\n');
}
