import type { VNode } from 'preact';
import type { ChainAccess } from '../../channel/index.ts';
import { preferences } from '../app/preferences.ts';
import { attempt } from '../ui/attempt.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { bringIntoView } from './bring-into-view.ts';

/** A page on plain HTTP can't even ask. */
async function askToPersist(): Promise<boolean> {
  return (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

/** Asks the browser to keep this site's data, which holds the keys to a stake, and speaks up if it won't. */
export function StorageWarning({ access }: { access?: ChainAccess }): VNode | null {
  const { value: isKept } = useLoaded(askToPersist, []);
  if (isKept !== false) return null;
  return (
    <div class="stack tight" ref={bringIntoView}>
      <p class="muted small">
        This browser won’t promise to keep this site’s data, and may clear it after a week away. Unfinished
        games
        {!preferences.value.wallet && ' and the built-in wallet'} would go with it.
      </p>
      {access && !preferences.value.wallet && (
        <div>
          <button
            type="button"
            class="button compact"
            onClick={() => attempt(async () => (await import('./backup.ts')).saveBackup(access))}
          >
            Back up the wallet
          </button>
        </div>
      )}
    </div>
  );
}
