import type { VNode } from 'preact';
import { pageServer } from '../platform/client.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { QrCode } from '../ui/qr-code.tsx';
import { useLoaded } from '../ui/use-loaded.ts';

export function ShareLink({ label, text, link }: { label: string; text: string; link: string }): VNode {
  const { value: server } = useLoaded(pageServer, []);
  return (
    <>
      <div class="invitation">
        <div class="stack tight">
          <p>{text}</p>
          <CopyField label={label} text={link} />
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
