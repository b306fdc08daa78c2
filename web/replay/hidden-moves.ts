import { useEffect, useState } from 'preact/hooks';
import type { OpeningsNote, Table } from '../../channel/index.ts';
import { pageClient } from '../platform/client.ts';
import { useLoaded } from '../ui/use-loaded.ts';

export interface HiddenMoves {
  readonly table?: Table;
  readonly own?: readonly OpeningsNote[];
  /** How many notes have come or gone since the table opened. */
  readonly notes: number;
}

/** Lifts the fog on every seat that the table holds. */
export async function shareHiddenMoves({ sessions }: Table): Promise<void> {
  for (const session of sessions) if (session.view.phase === 'closed') await session.shareOpenings();
}

/** Keeps a finished game's table open, so that hidden moves can come and go. Without it the replay shows what is stored. */
export function useHiddenMoves(id: string, isWanted: boolean): HiddenMoves {
  const [notes, setNotes] = useState(0);
  const { value } = useLoaded(
    async (signal) => {
      if (!isWanted) return undefined;
      const table = await (await pageClient()).reopen(id);
      if (signal.aborted) void table.close();
      else signal.addEventListener('abort', () => void table.close());
      await table.until(({ phase, status }) => phase === 'playing' && status === 'finished');
      return { table, own: (await Promise.all(table.sessions.map((session) => session.openings()))).flat() };
    },
    [isWanted],
  );
  useEffect(() => {
    const count = (): void => setNotes((before) => before + 1);
    const stops = value?.table.sessions.map((session) => session.on('note', count)) ?? [];
    // Some may have come while the table opened.
    if (value) count();
    return () => {
      for (const stop of stops) stop();
    };
  }, [value]);
  return { ...value, notes };
}
