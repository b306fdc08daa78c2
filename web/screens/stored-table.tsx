import { CircleAlert, History } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Table } from '../../channel/index.ts';
import { ClientError, describeStanding } from '../../channel/index.ts';
import { goTo, pathTo } from '../app/route.ts';
import { loadTitle } from '../platform/catalogue.ts';
import { pageClient } from '../platform/client.ts';
import { namesDraft, titleNameOf } from '../platform/editions.ts';
import { keyDownload } from '../platform/key-download.ts';
import { LiveTable } from '../table/live-table.ts';
import { TableScreen } from '../table/table-screen.tsx';
import { attempt } from '../ui/attempt.ts';
import { Notice } from '../ui/notice.tsx';
import { useLoaded, whenDropped } from '../ui/use-loaded.ts';
import { useSubscribed } from '../ui/use-subscribed.ts';
import { sitAt, takeHandedOver } from './hand-over.ts';
import { Lobby } from './lobby.tsx';
import { preloadBoard } from './preload-board.ts';
import { Trouble } from './trouble.tsx';

function Starting({ table }: { table: Table }): VNode {
  const { error, standing } = useSubscribed(table);
  const { headline, detail } = describeStanding(standing, { now: Date.now() });
  const isLeaving = standing.stage === 'leaving';
  if (error) {
    return (
      <Notice
        icon={<CircleAlert />}
        title={isLeaving ? headline : 'The game can’t start yet'}
        text={error.message}
      >
        <button type="button" class="button primary" onClick={() => table.retry()}>
          Try again
        </button>
        {error.code === 'funds' && (
          <a class="button" href={pathTo('wallet')}>
            Open the wallet
          </a>
        )}
        {standing.actions.includes('leave') && (
          <button
            type="button"
            class="button"
            onClick={() => attempt(() => table.leave().then(() => goTo()))}
          >
            Leave the table
          </button>
        )}
      </Notice>
    );
  }
  if (isLeaving) return <Notice title={headline} text={detail} />;
  if (keyDownload.value === undefined) return <Notice title="Setting the table" />;
  return (
    <Notice title="Setting the table" text="Fetching what this game needs to keep its secrets.">
      <progress aria-label="Download" value={keyDownload.value} />
    </Notice>
  );
}

/** An author would otherwise wonder why a change does not show. */
function ChangedRules({ game, onOpen }: { game: string; onOpen(): void }): VNode {
  return (
    <Notice
      icon={<History />}
      title="The rules have changed since this game began"
      text="It goes on under the rules that it began with. To try your changes, start a new game."
    >
      <button type="button" class="button primary" onClick={onOpen}>
        Open it with its own rules
      </button>
      <a class="button" href={pathTo('new', game)}>
        Start a new game
      </a>
    </Notice>
  );
}

function OpenTable({ table, onTakeOver }: { table: Table; onTakeOver(): void }): VNode {
  // The table's own screen follows its moves, at its own pace.
  const { phase, error, proposal, rematch } = useSubscribed(
    table,
    (state) => state.rematch.next ?? (state.phase === 'playing' ? table.sessions[0] : state.phase),
  );
  const name = useMemo(() => proposal && titleNameOf(proposal), [proposal]);
  const [wantsDraft, setWantsDraft] = useState(false);
  const shown = useRef<LiveTable>(undefined);
  const title = useLoaded(async () => {
    if (name) preloadBoard(name);
    return name ? loadTitle(name) : undefined;
  }, [name]);
  const live = useLoaded(
    async (signal) =>
      phase === 'playing' && title.value ? LiveTable.follow(table, title.value, signal) : undefined,
    [phase === 'playing', table.sessions[0], title.value],
  );
  useEffect(() => {
    // The next table is open only for as long as this one, unless it is opened in its own right.
    const id = rematch.next?.id;
    if (id) void attempt(async () => sitAt(await (await pageClient()).reopen(id)));
  }, [rematch.next]);

  const failure = phase === 'stopped' ? error : (title.error ?? live.error);
  if (failure) return <Trouble error={failure} onTakeOver={onTakeOver} />;
  if (proposal && namesDraft(proposal) && !wantsDraft)
    return <ChangedRules game={proposal.game} onOpen={() => setWantsDraft(true)} />;
  // The board stays up while an undo reopens the sessions.
  shown.current = phase === 'playing' ? (live.value ?? shown.current) : undefined;
  if (shown.current) return <TableScreen live={shown.current} />;
  if (phase === 'waiting' && title.value) return <Lobby table={table} title={title.value} />;
  return <Starting table={table} />;
}

export function StoredTable({ argument: id }: { argument: string }): VNode {
  const [opening, setOpening] = useState({ takeOver: false });
  const { value: table, error } = useLoaded(
    async (signal) => {
      const opened = takeHandedOver(id) ?? (await (await pageClient()).reopen(id, opening));
      whenDropped(signal, () => opened.close());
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
