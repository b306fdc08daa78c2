import { CircleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Table } from '../../channel/client/types.ts';
import { loadTitle, partsOf } from '../catalogue.ts';
import { pageClient } from '../client.ts';
import { keyDownload } from '../key-download.ts';
import { pathTo } from '../route.ts';
import { Match } from '../table/match.ts';
import { TableScreen } from '../table/table-screen.tsx';
import { attempt } from '../ui/attempt.ts';
import { Notice } from '../ui/notice.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { useSubscribed } from '../ui/use-subscribed.ts';
import { sitAt, takeHandedOver } from './hand-over.ts';
import { Lobby } from './lobby.tsx';
import { Trouble } from './trouble.tsx';

function Starting({ table }: { table: Table }): VNode {
  const { error } = table.state;
  if (error) {
    return (
      <Notice icon={<CircleAlert />} title="The game can’t start yet" text={error.message}>
        <button type="button" class="button primary" onClick={() => table.retry()}>
          Try again
        </button>
        {error.code === 'funds' && (
          <a class="button" href={pathTo('wallet')}>
            Open the wallet
          </a>
        )}
      </Notice>
    );
  }
  if (keyDownload.value === undefined) return <Notice title="Setting the table" />;
  return (
    <Notice title="Setting the table" text="Fetching what this game needs to keep its secrets.">
      <progress aria-label="Download" value={keyDownload.value} />
    </Notice>
  );
}

function OpenTable({ table, onTakeOver }: { table: Table; onTakeOver(): void }): VNode {
  const { phase, error, proposal, rematch } = useSubscribed(table);
  const name = proposal?.game;
  const title = useLoaded(async () => {
    // The board's code is the largest download, so it starts while players are still joining.
    if (name)
      partsOf(name)
        .view?.()
        .catch(() => {});
    return name ? loadTitle(name) : undefined;
  }, [name]);
  const match = useLoaded(
    async (signal) =>
      phase === 'playing' && title.value ? Match.follow(table, title.value, signal) : undefined,
    [phase === 'playing', table.sessions[0], title.value],
  );
  useEffect(() => {
    // The next table is open only for as long as this one, unless it is opened in its own right.
    const id = rematch.next?.id;
    if (id) void attempt(async () => sitAt(await (await pageClient()).reopen(id)));
  }, [rematch.next]);

  const failure = phase === 'stopped' ? error : (title.error ?? match.error);
  if (failure) return <Trouble error={failure} onTakeOver={onTakeOver} />;
  if (match.value) return <TableScreen match={match.value} />;
  if (phase === 'waiting' && title.value) return <Lobby table={table} title={title.value} />;
  return <Starting table={table} />;
}

export function StoredTable({ argument: id }: { argument: string }): VNode {
  const [takeOvers, setTakeOvers] = useState(0);
  const { value: table, error } = useLoaded(
    async (signal) => {
      const opened =
        takeHandedOver(id) ?? (await (await pageClient()).reopen(id, { takeOver: takeOvers > 0 }));
      if (signal.aborted) void opened.close();
      else signal.addEventListener('abort', () => void opened.close());
      return opened;
    },
    [takeOvers],
  );
  const takeOver = (): void => setTakeOvers(takeOvers + 1);
  if (error) return <Trouble error={error} onTakeOver={takeOver} />;
  return table ? (
    <OpenTable key={takeOvers} table={table} onTakeOver={takeOver} />
  ) : (
    <Notice title="Setting the table" />
  );
}
