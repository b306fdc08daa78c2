import { Check, Copy } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { toast } from './toast.tsx';

interface Props {
  label: string;
  text: string;
  /** For a field that is not what its screen is for. */
  isQuiet?: boolean;
}

export function CopyField({ label, text, isQuiet }: Props): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  function copy(): void {
    field.current?.select();
    // Unlike the clipboard API, this also works on plain HTTP in a LAN.
    if (document.execCommand('copy')) setCopied(text);
    else toast('This browser would not copy it. The text is selected: copy it yourself.');
  }
  return (
    <div class="row copy-field">
      <input
        ref={field}
        class="input"
        readOnly
        aria-label={label}
        value={text}
        onFocus={() => field.current?.select()}
      />
      <button type="button" class={isQuiet ? 'button' : 'button primary'} onClick={copy}>
        {copied === text ? <Check /> : <Copy />}
        <span aria-live="polite">{copied === text ? 'Copied' : 'Copy'}</span>
      </button>
    </div>
  );
}
