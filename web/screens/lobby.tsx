import type { VNode } from 'preact';
import type { Table } from '../../channel/client/types.ts';
import { goTo } from '../app/route.ts';
import type { Title } from '../platform/catalogue.ts';
import { attempt } from '../ui/attempt.ts';
import { useSubscribed } from '../ui/use-subscribed.ts';
import { PastePairing } from './paste-pairing.tsx';
import { ProposalFacts } from './proposal-facts.tsx';
import { SeatList } from './seat-list.tsx';
import { ShareLink } from './share-link.tsx';
import { TableHeading } from './table-heading.tsx';

export function Lobby({ table, title: { guide } }: { table: Table; title: Title }): VNode {
  const { link, proposal, seats, role, connected, error } = useSubscribed(table);
  const open = seats.filter(({ kind }) => kind === 'open').length;
  async function leave(): Promise<void> {
    await table.leave();
    goTo();
  }
  return (
    <main class="page lobby">
      <div class="card stack">
        <TableHeading
          guide={guide}
          text={open > 1 ? `Waiting for ${open} more players` : 'Waiting for one more player'}
        />
        {link && (
          <ShareLink
            label="Link to this table"
            link={link}
            text="Send this link, or let them scan the code. Keep this page open: the game starts when the table is full."
          />
        )}
        <PastePairing table={table} />
        {link && !connected && (
          <p class="row muted small" role="status">
            <span class="spinner" /> Connecting to the server
          </p>
        )}
        {error && (
          <p class="callout bad" role="alert">
            {error.message}
          </p>
        )}
        <SeatList table={table} guide={guide} />
        {proposal && <ProposalFacts guide={guide} proposal={proposal} seats={seats.length} />}
        <div class="row">
          <button type="button" class="button compact" onClick={() => attempt(leave)}>
            {role === 'host' ? 'Close the table' : 'Give up my seat'}
          </button>
        </div>
      </div>
    </main>
  );
}
