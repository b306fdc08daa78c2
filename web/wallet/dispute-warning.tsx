import type { VNode } from 'preact';
import { type ChainAccess, disputeCost, ether } from '../../channel/index.ts';
import type { Options } from '../../src/index.ts';
import { preferences } from '../app/preferences.ts';
import { pathTo } from '../app/route.ts';
import type { Title } from '../platform/catalogue.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { bringIntoView } from './bring-into-view.ts';

export interface StakedGame {
  readonly title: Title;
  readonly options: Options;
  readonly seats: number;
  readonly stake: bigint;
}

/** What a game forced on chain could cost a seat, and whether the wallet and the pot cover that. */
export function DisputeWarning({
  access,
  title,
  options,
  seats,
  stake,
}: StakedGame & { access: ChainAccess }): VNode | null {
  const work = disputeCost(title.game, seats, title.guide.workload?.(options, seats));
  const { value, error } = useLoaded(async () => {
    const { chainAt, chosenBalance } = await import('./purse.ts');
    return Promise.all([chainAt(access).priceOf(work), chosenBalance(access).catch(() => undefined)]);
  }, [work.gas, preferences.value.wallet]);
  if (error)
    return <p class="callout bad">The chain gives no fees just now, so the cost of a dispute is unknown.</p>;
  if (!value) return <p class="callout">Working out what a dispute could cost…</p>;
  const [cost, balance] = value;
  const pot = stake * BigInt(seats);
  const isPurseShort = balance !== undefined && balance < stake + cost;
  return (
    <div
      class={`callout stack tight${isPurseShort || pot < cost ? ' bad' : ''}`}
      role="status"
      ref={bringIntoView}
    >
      <p>
        Another player can force the whole game onto the chain. Playing it out there could cost you about{' '}
        <strong>{ether(cost)}</strong> in fees.
        {!title.guide.workload && ' For this game that is a rough guess.'}
      </p>
      {pot < cost && (
        <p>That is more than the pot of {ether(pot)}, so even a win could leave you worse off.</p>
      )}
      {isPurseShort && (
        <p>
          Your <a href={pathTo('wallet')}>wallet</a> holds {ether(balance)}, too little for the stake and
          those fees. If you can’t pay for a move, you lose the stake.
        </p>
      )}
    </div>
  );
}
