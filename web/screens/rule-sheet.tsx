import type { VNode } from 'preact';
import type { Guide } from '../../src/index.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Picture } from '../ui/picture.tsx';

export function RuleSheet({ guide, onClose }: { guide: Guide; onClose(): void }): VNode {
  return (
    <Dialog title={`How to play ${guide.title}`} wide onClose={onClose}>
      <div class="stack rule-sheet">
        {guide.sheet.map(({ heading, text, picture }) => (
          <section key={heading}>
            <div class="stack tight grow">
              <h3>{heading}</h3>
              <p>{text}</p>
            </div>
            {picture && <Picture svg={picture} />}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
