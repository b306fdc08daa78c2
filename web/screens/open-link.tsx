import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Table } from '../../channel/index.ts';
import { describeStanding, isPastedText, parseLink } from '../../channel/index.ts';
import { pageClient } from '../platform/client.ts';
import { Watching } from '../replay/watching.tsx';
import { Notice } from '../ui/notice.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { useSubscribed } from '../ui/use-subscribed.ts';
import { sitAt } from './hand-over.ts';
import { Invitation } from './invitation.tsx';
import { PastePairing } from './paste-pairing.tsx';
import { Trouble } from './trouble.tsx';

/** A table that this client has no seat at yet. */
function Visit({ table }: { table: Table }): VNode {
  const state = useSubscribed(table);
  const isSeated = useRef(false);
  isSeated.current ||= ['waiting', 'starting', 'playing'].includes(state.phase);
  useEffect(() => {
    if (isSeated.current) sitAt(table);
  }, [isSeated.current]);
  useEffect(() => () => void (isSeated.current || table.close()), []);

  if (state.phase === 'stopped') return <Trouble error={state.error} />;
  if (state.phase === 'invited' && state.proposal)
    return <Invitation table={table} proposal={state.proposal} />;
  if (isSeated.current) return <Notice title="Taking your seat" />;
  if (state.paste || state.pairing) {
    return (
      <main class="page narrow">
        <div class="card stack">
          <h1>One more step</h1>
          <PastePairing table={table} />
        </div>
      </main>
    );
  }
  const { headline, detail } = describeStanding(state.standing, { now: Date.now() });
  return <Notice title={headline} text={state.standing.trouble ?? detail} />;
}

export function FollowLink({ argument: link }: { argument: string }): VNode {
  const { value, error } = useLoaded(async (signal): Promise<Table | 'watch'> => {
    if (!isPastedText(link) && parseLink(link).kind === 'watch') return 'watch';
    const table = await (await pageClient()).open(link);
    // Once it is shown, `Visit` closes it or hands it over.
    if (signal.aborted) await table.close();
    return table;
  }, []);
  if (error) return <Trouble error={error} />;
  if (value === 'watch') return <Watching link={link} />;
  return value ? <Visit table={value} /> : <Notice title="Looking for the table" />;
}

export function PasteLink(): VNode {
  const [text, setText] = useState('');
  const [link, setLink] = useState<string>();
  if (link) return <FollowLink argument={link} />;
  function submit(event: Event): void {
    event.preventDefault();
    setLink(text.trim());
  }
  return (
    <main class="page narrow">
      <form class="card stack" onSubmit={submit}>
        <h1>Open a link here</h1>
        <p class="muted">
          Whoever serves a page can read its secrets. Paste a friend’s link here to play it in this copy of
          Countersign, and not in theirs. An invitation for a game with no server goes here too.
        </p>
        <label class="field">
          <span class="field-label">Link or invitation</span>
          <textarea
            class="input"
            rows={3}
            required
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary">
          Open
        </button>
      </form>
    </main>
  );
}
