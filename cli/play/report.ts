import { formatEther } from 'viem/utils';
import type { Receipt } from '../../channel/chain.ts';
import type { Session } from '../../channel/local.ts';
import type { Standing } from '../../channel/transcript.ts';
import { stepEntries } from '../../channel/transcript.ts';
import type { Notation } from '../../src/index.ts';
import { formatTable } from '../terminal/output.ts';
import { describeCause, describeWinners, winnersOf } from '../terminal/winners.ts';

export interface GameReport {
  readonly turns: number;
  readonly proofs: number;
  readonly winners: readonly number[];
  /** `dispute` if one was opened, even where the seats went on to settle. */
  readonly ending: 'cooperative' | 'dispute';
  readonly payouts: readonly bigint[];
  readonly transactions: readonly Pick<Receipt, 'call' | 'gas'>[];
  /** The hashes of the verifying keys in the terms. */
  readonly keys: readonly string[];
  readonly ms: number;
}

/** What `play` and `join` print, as one seat saw the game. */
export async function reportOf(
  session: Session,
  standing: Standing,
  receipts: readonly Receipt[],
  startedAt: number,
): Promise<GameReport> {
  const { turn, epoch, closing } = session.view;
  const steps = stepEntries(await session.log());
  const wasDisputed =
    epoch > 0 ||
    (closing && /adjudicated|abandoned/.test(closing.kind)) ||
    receipts.some(({ call }) => call === 'dispute');
  return {
    turns: turn,
    proofs: steps.flatMap(({ inputs }) => inputs).filter((given) => given?.proof).length,
    winners: winnersOf(standing),
    ending: wasDisputed ? 'dispute' : 'cooperative',
    payouts: standing.money?.payouts ?? standing.names.map(() => 0n),
    keys: session.record.terms.keyHashes,
    transactions: receipts.map(({ call, gas }) => ({ call, gas })),
    ms: Math.round(performance.now() - startedAt),
  };
}

export function describeReport(
  report: GameReport,
  session: Session,
  standing: Standing,
  notation?: Notation,
): string {
  const { turns, proofs, ending, payouts, transactions, ms } = report;
  const how = ending === 'dispute' ? ', through a dispute' : '';
  const parts = [
    notation?.print(session.view.position.state),
    `${describeWinners(standing)} after ${turns} turns${proofs ? ` and ${proofs} proofs` : ''}${how} (${ms} ms). ${describeCause(standing)}`.trim(),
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
