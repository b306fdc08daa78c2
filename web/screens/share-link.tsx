import { Share2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { pageServer } from '../platform/client.ts';
import { attempt } from '../ui/attempt.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { QrCode } from '../ui/qr-code.tsx';
import { useLoaded } from '../ui/use-loaded.ts';

async function share(url: string): Promise<void> {
  try {
    await navigator.share({ url });
  } catch (error) {
    // The player has closed the sheet.
    if (!(error instanceof DOMException && error.name === 'AbortError')) throw error;
  }
}

export function ShareLink({ label, text, link }: { label: string; text: string; link: string }): VNode {
  const { value: server } = useLoaded(pageServer, []);
  return (
    <>
      <div class="invitation">
        <div class="stack tight">
          <p>{text}</p>
          <CopyField label={label} text={link} />
          {'share' in navigator && (
            <button type="button" class="button" onClick={() => attempt(() => share(link))}>
              <Share2 /> Share
            </button>
          )}
        </div>
        <QrCode text={link} />
      </div>
      {server?.config.loopbackOnly && link.startsWith(server.url) && (
        <p class="callout">
          This link works only on this computer: try it in a second tab. For other devices, start the server
          with <code>npm start -- --host</code>
        </p>
      )}
    </>
  );
}
