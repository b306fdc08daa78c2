import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { Dialog } from './dialog.tsx';

interface Question {
  readonly title: string;
  readonly text: string;
  readonly yes: string;
  readonly no?: string;
}

const asked = signal<Question & { answer(agreed: boolean): void }>();

// The question belongs to the place that asked it, which Back can leave.
addEventListener('hashchange', () => asked.value?.answer(false));

/** Asks before something that can't be undone. */
export function confirm(question: Question): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    function answer(agreed: boolean): void {
      asked.value = undefined;
      resolve(agreed);
    }
    asked.value = { ...question, answer };
  });
}

export function Confirmation(): VNode | null {
  if (!asked.value) return null;
  const { title, text, yes, no = 'Cancel', answer } = asked.value;
  return (
    <Dialog title={title} onClose={() => answer(false)}>
      <p>{text}</p>
      <div class="pair">
        <button type="button" class="button" onClick={() => answer(false)}>
          {no}
        </button>
        <button type="button" class="button primary" onClick={() => answer(true)}>
          {yes}
        </button>
      </div>
    </Dialog>
  );
}
