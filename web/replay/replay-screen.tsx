import type { VNode } from 'preact';
import { loadTitles } from '../platform/catalogue.ts';
import { Trouble } from '../screens/trouble.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { ImportForm } from './import-form.tsx';
import { StoredReplay } from './stored-replay.tsx';

export function ReplayScreen({ argument: id }: { argument: string }): VNode {
  const { value: titles, error } = useLoaded(async () => (id ? [] : loadTitles()), []);
  if (id) return <StoredReplay id={id} />;
  if (error) return <Trouble error={error} />;
  return titles ? <ImportForm titles={titles} /> : <main />;
}
