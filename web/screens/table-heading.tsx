import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Guide } from '../../src/index.ts';
import { Picture } from '../ui/picture.tsx';
import { RuleSheet } from './rule-sheet.tsx';

export function TableHeading({ guide, text }: { guide: Guide; text: string }): VNode {
  const [isReading, setReading] = useState(false);
  return (
    <div class="row table-heading">
      <Picture class="cover" svg={guide.cover} />
      <div class="grow">
        <h1>{text}</h1>
        <button type="button" class="text-button small" onClick={() => setReading(true)}>
          How to play
        </button>
      </div>
      {isReading && <RuleSheet guide={guide} onClose={() => setReading(false)} />}
    </div>
  );
}
