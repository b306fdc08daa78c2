import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Proposal, Table } from '../../channel/index.ts';
import { DEVNET_ID, describeStanding } from '../../channel/index.ts';
import { playerName } from '../app/preferences.ts';
import { pathTo } from '../app/route.ts';
import { loadTitle } from '../platform/catalogue.ts';
import { attempt } from '../ui/attempt.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { useSubscribed } from '../ui/use-subscribed.ts';
import { StakeRisks } from '../wallet/stake-risks.tsx';
import { NameField } from './name-field.tsx';
import { preloadBoard } from './preload-board.ts';
import { ProposalFacts } from './proposal-facts.tsx';
import { Rivalries } from './rivals.tsx';
import { SeatList } from './seat-list.tsx';
import { TableHeading } from './table-heading.tsx';
import { Trouble } from './trouble.tsx';

/** What a guest sees before anything is signed or paid. */
export function Invitation({ table, proposal }: { table: Table; proposal: Proposal }): VNode {
  const { value: title, error } = useLoaded(() => loadTitle(proposal.game), [proposal.game]);
  useEffect(() => {
    preloadBoard(proposal.game);
    void Promise.allSettled([import('./stored-table.tsx')]);
  }, [proposal.game]);
  const { seats, standing } = useSubscribed(table);
  const { detail } = describeStanding(standing, { now: Date.now() });
  const [isBusy, setBusy] = useState(false);
  if (error) return <Trouble error={error} />;
  if (!title) return <main />;
  const isRealMoney = proposal.chainId !== 0 && proposal.chainId !== DEVNET_ID;
  const host = standing.names[seats.findIndex(({ kind }) => kind === 'host')] ?? 'A friend';

  async function accept(event: Event): Promise<void> {
    event.preventDefault();
    setBusy(true);
    await attempt(() => table.accept(playerName()));
    setBusy(false);
  }

  return (
    <main class="page narrow">
      <form class="card stack" onSubmit={accept}>
        <TableHeading guide={title.guide} text={`${host} invites you to ${title.guide.title}`} />
        {detail && (
          <p class="callout" role="status">
            {detail}
          </p>
        )}
        <SeatList table={table} guide={title.guide} />
        <Rivalries game={{ id: table.id, standing }} />
        <ProposalFacts title={title} proposal={proposal} seats={seats.length} />
        {(proposal.stake > 0n || isRealMoney) && (
          <p class="callout">
            Your{' '}
            <a href={pathTo('wallet')} target="_blank" rel="noopener">
              wallet
            </a>{' '}
            pays {proposal.stake > 0n && 'the stake, and '}a reserve for fees that comes back if unused.
            {proposal.stake > 0n && ' If you leave and stay away, you lose the stake.'}
            {isRealMoney
              ? ` This is on chain ${proposal.chainId}, where the money may be real.`
              : ' This is practice money, and it is free.'}
          </p>
        )}
        <StakeRisks {...proposal} title={title} seats={seats.length} />
        <NameField />
        <div class="pair submit">
          <a class="button" href={pathTo()}>
            No, thanks
          </a>
          <button type="submit" class="button primary" disabled={isBusy}>
            Accept and play
          </button>
        </div>
      </form>
    </main>
  );
}
