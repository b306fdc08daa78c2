import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Table } from '../../channel/client/types.ts';
import { attempt } from '../ui/attempt.ts';
import { CopyField } from '../ui/copy-field.tsx';

/** The two texts by which players with no server find each other. */
export function PastePairing({ table, paste }: { table: Table; paste: string }): VNode {
  const [reply, setReply] = useState('');
  if (table.state.role === 'guest') {
    return (
      <div class="stack tight">
        <p>Send this reply to the host. The game goes on when they paste it.</p>
        <CopyField label="Reply" text={paste} />
      </div>
    );
  }
  function submit(event: Event): void {
    event.preventDefault();
    void attempt(() => table.answer(reply.trim()));
  }
  return (
    <form class="stack tight" onSubmit={submit}>
      <p>1. Send this to your friend, who pastes it under “Open a link or invitation”.</p>
      <CopyField label="Invitation" text={paste} />
      <p>2. Paste their reply here.</p>
      <div class="row copy-field">
        <input
          class="input"
          required
          aria-label="Their reply"
          value={reply}
          onInput={({ currentTarget }) => setReply(currentTarget.value)}
        />
        <button type="submit" class="button">
          Connect
        </button>
      </div>
    </form>
  );
}
