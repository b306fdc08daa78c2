import type { VNode } from 'preact';
import type { Table } from '../../channel/index.ts';
import { describeStanding } from '../../channel/index.ts';
import { goTo } from '../app/route.ts';
import type { Title } from '../platform/catalogue.ts';
import { attempt } from '../ui/attempt.ts';
import { useSubscribed } from '../ui/use-subscribed.ts';
import { KeyProgress } from './key-progress.tsx';
import { PastePairing } from './paste-pairing.tsx';
import { ProposalFacts } from './proposal-facts.tsx';
import { SeatList } from './seat-list.tsx';
import { ShareLink } from './share-link.tsx';
import { TableHeading } from './table-heading.tsx';

export function Lobby({ table, title }: { table: Table; title: Title }): VNode {
  const { guide } = title;
  const { link, proposal, seats, role, connected, standing } = useSubscribed(table);
  const { headline, detail, tone } = describeStanding(standing, { now: Date.now() });
  async function leave(): Promise<void> {
    await table.leave();
    goTo();
  }
  return (
    <main class="page lobby">
      <div class="card stack">
        <TableHeading guide={guide} text={headline} />
        {detail && <p class={tone ? 'callout bad' : 'callout'}>{detail}</p>}
        <KeyProgress standing={standing} />
        {link && (
          <ShareLink
            label="Link to this table"
            link={link}
            text="Send this link, or let them scan the code."
          />
        )}
        <PastePairing table={table} />
        {link && !connected && (
          <p class="row muted small" role="status">
            <span class="spinner" /> Connecting to the server
          </p>
        )}
        {standing.trouble && (
          <p class="callout bad" role="alert">
            {standing.trouble}
          </p>
        )}
        <SeatList table={table} guide={guide} />
        {proposal && <ProposalFacts title={title} proposal={proposal} seats={seats.length} />}
        <div class="row">
          <button type="button" class="button compact" onClick={() => attempt(leave)}>
            {role === 'host' ? 'Close the table' : 'Give up my seat'}
          </button>
        </div>
      </div>
    </main>
  );
}
