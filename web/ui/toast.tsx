import { signal } from '@preact/signals';
import type { VNode } from 'preact';

const SHOWN_MS = 6000;
const shown = signal<readonly string[]>([]);

export function toast(text: string): void {
  if (shown.value.includes(text)) return;
  shown.value = [...shown.value.slice(-2), text];
  setTimeout(() => {
    shown.value = shown.value.filter((other) => other !== text);
  }, SHOWN_MS);
}

export function Toasts(): VNode {
  return (
    <div class="toasts" role="alert">
      {shown.value.map((text) => (
        <p key={text}>{text}</p>
      ))}
    </div>
  );
}
