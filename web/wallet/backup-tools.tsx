import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ChainAccess, Purse } from '../../channel/index.ts';
import { ether } from '../../channel/index.ts';
import { attempt } from '../ui/attempt.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { toast } from '../ui/toast.tsx';
import { restoreBackup, saveBackup } from './backup.ts';
import { burnerKey } from './purse.ts';

export function BackupTools({ access, purse }: { access: ChainAccess; purse: Purse }): VNode {
  const [showsKey, setShowsKey] = useState(false);
  async function restore(file: File): Promise<void> {
    const wei = await restoreBackup(access, file, purse.address);
    toast(
      wei > 0n
        ? `Moved ${ether(wei)} from the backup to this wallet.`
        : 'That backup holds no money on this chain.',
    );
  }
  return (
    <div class="stack">
      <p class="callout">
        Whoever has the key or a backup has the money. Clearing this site’s data deletes the key.
      </p>
      <div class="pair">
        <button type="button" class="button" onClick={() => attempt(() => saveBackup(access))}>
          Save a backup
        </button>
        <button type="button" class="button" onClick={() => setShowsKey(!showsKey)}>
          {showsKey ? 'Hide' : 'Show'} the key
        </button>
      </div>
      {showsKey && <CopyField label="Private key" text={burnerKey()} isQuiet />}
      <FileButton label="Restore a backup’s money" onFile={(file) => attempt(() => restore(file))} />
    </div>
  );
}
