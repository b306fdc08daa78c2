import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Spectator } from '../../channel/index.ts';
import { loadKit, loadTitle } from '../platform/catalogue.ts';
import { pageClient } from '../platform/client.ts';
import { titleNameOf } from '../platform/editions.ts';
import { Trouble } from '../screens/trouble.tsx';
import { Notice } from '../ui/notice.tsx';
import { useLoaded, whenDropped } from '../ui/use-loaded.ts';
import { useSubscribed } from '../ui/use-subscribed.ts';
import { recordingOfLog } from './recording.ts';
import { ReplayView } from './replay-view.tsx';

const SEARCHING = (
  <Notice title="Looking for the game" text="A player must be at the table for you to watch." />
);

function Gallery({ spectator }: { spectator: Spectator }): VNode {
  const { phase, terms, entries, standing, times, error } = useSubscribed(spectator);
  const name = useMemo(() => terms && titleNameOf(terms), [terms]);
  const parts = useLoaded(
    async () => (name ? Promise.all([loadTitle(name), loadKit(name)]) : undefined),
    [name],
  );
  const recording = useMemo(
    () => parts.value && terms && recordingOfLog(...parts.value, terms, entries, standing),
    [parts.value, entries, entries.length],
  );
  if (phase === 'stopped' || parts.error) return <Trouble error={error ?? parts.error} />;
  if (!recording) return SEARCHING;
  const headline = phase === 'watching' ? 'Watching live' : 'The players are away';
  return (
    <ReplayView
      recording={recording}
      headline={headline}
      times={times}
      detail={error?.message ?? 'Your browser checks every move and signature.'}
    />
  );
}

export function Watching({ link }: { link: string }): VNode {
  const { value, error } = useLoaded(async (signal) => {
    const spectator = await (await pageClient()).spectate(link);
    whenDropped(signal, () => spectator.close());
    return spectator;
  }, []);
  if (error) return <Trouble error={error} />;
  return value ? <Gallery spectator={value} /> : SEARCHING;
}
