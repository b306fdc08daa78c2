import { useEffect, useState } from 'preact/hooks';
import type { OpeningsNote, Table } from '../../channel/index.ts';
import { pageClient } from '../platform/client.ts';
import { useLoaded, whenDropped } from '../ui/use-loaded.ts';

export interface FinishedTable {
  readonly table?: Table;
  readonly own?: readonly OpeningsNote[];
  /** Grows with each note that comes or goes, and each wish for a rematch. */
  readonly news: number;
}

/** Lifts the fog on every seat that the table holds. */
export async function shareHiddenMoves({ sessions }: Table): Promise<void> {
  for (const session of sessions) if (session.view.phase === 'closed') await session.shareOpenings();
}

/** Keeps a finished game's table open, so that hidden moves and a rematch can reach it. Without it the replay shows what is stored. */
export function useFinishedTable(id: string, isWanted: boolean): FinishedTable {
  const [news, setNews] = useState(0);
  const { value } = useLoaded(
    async (signal) => {
      if (!isWanted) return undefined;
      const table = await (await pageClient()).reopen(id);
      whenDropped(signal, () => table.close());
      await table.until(({ phase, status }) => phase === 'playing' && status === 'finished');
      return { table, own: (await Promise.all(table.sessions.map((session) => session.openings()))).flat() };
    },
    [isWanted],
  );
  useEffect(() => {
    const count = (): void => setNews((before) => before + 1);
    if (!value) return undefined;
    const { table } = value;
    let { wanted } = table.state.rematch;
    const stops = [
      ...table.sessions.map((session) => session.on('note', count)),
      table.subscribe(({ rematch }) => {
        if (rematch.wanted !== wanted) count();
        wanted = rematch.wanted;
      }),
    ];
    // Some may have come while the table opened.
    count();
    return () => {
      for (const stop of stops) stop();
    };
  }, [value]);
  return { ...value, news };
}
