import type { VNode } from 'preact';
import type { Standing } from '../../channel/index.ts';
import { countSeats } from '../../src/index.ts';
import { keyDownload } from '../platform/key-download.ts';

/** How many seats have added to a table's own keys. */
export function KeyProgress({ standing: { keys, names } }: { standing: Standing }): VNode | null {
  if (!keys) return null;
  const added = countSeats(keys.added);
  const isWorking = keys.own === 'adding' || keys.own === 'checking';
  const count = `This table’s keys have a part from ${added} of ${names.length} seats`;
  return (
    <div class="key-progress">
      <p class="row small" role="status">
        {isWorking && <span class="spinner" />}
        {keyDownload.value === undefined ? count : 'Downloading the keys'}
      </p>
      <progress aria-label="The table’s keys" value={keyDownload.value ?? added / names.length} />
      <p class="muted small">Your part in them means that nobody can fake a hidden move against you.</p>
    </div>
  );
}
