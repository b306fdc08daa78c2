import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Table } from '../../channel/index.ts';
import { attempt } from '../ui/attempt.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { useSubscribed } from '../ui/use-subscribed.ts';

const TROUBLES = {
  failed: 'No connection came about. With no server, both devices must be on the same network.',
  lost: 'The connection was lost.',
};

function PasteField({ table, label }: { table: Table; label: string }): VNode {
  const [text, setText] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    void attempt(() => table.answer(text.trim()));
  }
  return (
    <form class="row copy-field" onSubmit={submit}>
      <input
        class="input"
        required
        aria-label={label}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <button type="submit" class="button">
        Connect
      </button>
    </form>
  );
}

/** The two texts by which players with no server find each other. Empty while they are connected. */
export function PastePairing({ table }: { table: Table }): VNode | null {
  const { paste, pairing, role } = useSubscribed(table, (state) => `${state.pairing} ${state.paste}`);
  if (pairing === 'connecting') {
    return (
      <p class="row" role="status">
        <span class="spinner" /> Connecting to your friend
      </p>
    );
  }
  if (!paste && !pairing) return null;
  return (
    <div class="stack tight">
      {pairing && (
        <p class="callout bad" role="alert">
          {TROUBLES[pairing]} The host’s page has a new invitation to try.
        </p>
      )}
      {role === 'host' && paste && (
        <>
          <p>1. Send this to your friend, who pastes it under “Open a link or invitation”.</p>
          <CopyField label="Invitation" text={paste} />
          <p>2. Paste their reply here.</p>
          <PasteField table={table} label="Their reply" />
        </>
      )}
      {role === 'guest' && paste && (
        <>
          <p>Send this reply to the host. The game goes on when they paste it.</p>
          <CopyField label="Reply" text={paste} />
        </>
      )}
      {role === 'guest' && (
        <>
          <p>If the host sends a new invitation, paste it here.</p>
          <PasteField table={table} label="New invitation" />
        </>
      )}
    </div>
  );
}
