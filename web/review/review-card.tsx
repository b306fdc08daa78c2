import { SearchCheck } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { SeatLook } from '../../src/index.ts';
import { Graph } from '../replay/graph.tsx';
import { messageOf } from '../ui/words.ts';
import { LeadArea } from './lead-area.tsx';
import type { GameReview } from './use-review.ts';

interface Props {
  review: GameReview;
  looks: readonly SeatLook[];
  stop: number;
  onPick(stop: number): void;
  children: ComponentChildren;
}

export function ReviewCard({ review, looks, stop, onPick, children }: Props): VNode {
  const { done, total, error, judged, caption } = review;
  const faults = judged.flatMap((judgement, at) => (judgement?.fault ? at : []));
  return (
    <section class="graph" aria-label="Review" aria-busy={done < total && !error}>
      {error ? (
        <p role="alert">The review stopped. {messageOf(error)}</p>
      ) : done < total ? (
        <label class="graph-caption">
          Reviewing {done} of {total} <progress value={done} max={total} />
        </label>
      ) : (
        <p class="graph-caption">{caption}</p>
      )}
      <Graph label="Who stands better through the game" stop={stop} last={judged.length - 1} onPick={onPick}>
        <LeadArea judged={judged} looks={looks} />
      </Graph>
      <div class="row">
        <button
          type="button"
          class="button compact"
          disabled={faults.length === 0}
          onClick={() => onPick(faults.find((at) => at > stop) ?? faults[0])}
        >
          <SearchCheck /> Next mistake
        </button>
        {children}
      </div>
    </section>
  );
}
