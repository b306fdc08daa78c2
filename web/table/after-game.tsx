import { Film, Repeat, RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { namesOf } from '../../channel/index.ts';
import { has, NOBODY } from '../../src/index.ts';
import { pathTo, pathToPlayAgain } from '../app/route.ts';
import { shareHiddenMoves } from '../replay/finished-table.ts';
import { attempt } from '../ui/attempt.ts';
import { toast } from '../ui/toast.tsx';
import type { LiveTable } from './live-table.ts';

export function AfterGame({ live }: { live: LiveTable }): VNode {
  live.track();
  const { table, standing } = live;
  const { rematch, away, mine, actions, nextTable } = standing;
  const hasAsked = mine.some((seat) => has(rematch, seat));
  const mayAsk = actions.includes('rematch') && !(hasAsked && away !== NOBODY);
  const isClosed = live.sessions.every(({ view }) => view.phase === 'closed' || view.phase === 'out');
  async function shareSecrets(): Promise<void> {
    await shareHiddenMoves(table);
    toast('Your hidden moves now show in the others’ replays.');
  }
  useEffect(() => {
    if (live.isLocal && live.hasSecrets && isClosed) void attempt(() => shareHiddenMoves(table));
  }, [isClosed]);
  return (
    <>
      {!hasAsked && rematch !== NOBODY && (
        <p role="alert">{namesOf(standing, rematch)} asked for a rematch.</p>
      )}
      {hasAsked && away !== NOBODY && !nextTable && (
        <p role="alert">
          {namesOf(standing, away)} left the table, and will find your offer of a rematch on coming back.
        </p>
      )}
      <div class="row">
        {nextTable ? (
          <a class="button primary" href={pathTo('table', nextTable)}>
            <Repeat /> Go to the rematch
          </a>
        ) : mayAsk ? (
          <button
            type="button"
            class="button primary"
            disabled={hasAsked}
            onClick={() => attempt(() => table.rematch())}
          >
            <Repeat /> {hasAsked ? 'Waiting…' : 'Rematch'}
          </button>
        ) : (
          <a class="button primary" href={pathToPlayAgain(live.terms.game, table.id)}>
            <RotateCcw /> Play again
          </a>
        )}
        <a class="button" href={pathTo('replay', table.id)}>
          <Film /> Replay
        </a>
      </div>
      {live.hasSecrets && !live.isLocal && isClosed && (
        <button type="button" class="button compact" onClick={() => attempt(shareSecrets)}>
          Show my hidden moves
        </button>
      )}
    </>
  );
}
