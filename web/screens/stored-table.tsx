import { CircleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Table } from '../../channel/client/types.ts';
import { ClientError } from '../../channel/model/client-error.ts';
import { goTo, pathTo } from '../app/route.ts';
import { loadTitle } from '../platform/catalogue.ts';
import { pageClient } from '../platform/client.ts';
import { keyDownload } from '../platform/key-download.ts';
import { Match } from '../table/match.ts';
import { TableScreen } from '../table/table-screen.tsx';
import { attempt } from '../ui/attempt.ts';
import { Notice } from '../ui/notice.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { useSubscribed } from '../ui/use-subscribed.ts';
import { sitAt, takeHandedOver } from './hand-over.ts';
import { Lobby } from './lobby.tsx';
import { preloadTable } from './preload-table.ts';
import { Trouble } from './trouble.tsx';

function Starting({ table }: { table: Table }): VNode {
  const { error } = useSubscribed(table);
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
        <button type="button" class="button" onClick={() => attempt(() => table.leave().then(() => goTo()))}>
          Leave the table
        </button>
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
  const shown = useRef<Match>(undefined);
  const title = useLoaded(async () => {
    if (name) preloadTable(name);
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
  // The board stays up while an undo reopens the sessions.
  shown.current = match.value ?? shown.current;
  if (shown.current) return <TableScreen match={shown.current} />;
  if (phase === 'waiting' && title.value) return <Lobby table={table} title={title.value} />;
  return <Starting table={table} />;
}

export function StoredTable({ argument: id }: { argument: string }): VNode {
  const [opening, setOpening] = useState({ takeOver: false });
  const { value: table, error } = useLoaded(
    async (signal) => {
      const opened = takeHandedOver(id) ?? (await (await pageClient()).reopen(id, opening));
      if (signal.aborted) void opened.close();
      else signal.addEventListener('abort', () => void opened.close());
      return opened;
    },
    [opening],
  );
  useEffect(() => {
    // While this tab slept, another may have taken the game only to watch over it, and gives it back if asked.
    function askAgain(): void {
      const cause = error ?? table?.state.error;
      if (!document.hidden && cause instanceof ClientError && cause.code === 'elsewhere')
        setOpening({ takeOver: false });
    }
    document.addEventListener('visibilitychange', askAgain);
    return () => document.removeEventListener('visibilitychange', askAgain);
  }, [table, error]);
  const takeOver = (): void => setOpening({ takeOver: true });
  if (error) return <Trouble error={error} onTakeOver={takeOver} />;
  return table ? <OpenTable table={table} onTakeOver={takeOver} /> : <Notice title="Setting the table" />;
}
