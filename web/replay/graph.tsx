import type { ComponentChildren, VNode } from 'preact';
import type { SeatLook } from '../../src/index.ts';

interface Props {
  label: string;
  stop: number;
  last: number;
  onPick(stop: number): void;
  /** Drawn with a unit across for each stop of the replay, and from 1 at the top to -1. */
  children: ComponentChildren;
}

/** A picture of the whole game, which is also the slider that moves through it. */
export function Graph({ label, stop, last, onPick, children }: Props): VNode {
  return (
    <div class="plot">
      <svg viewBox={`0 -1 ${Math.max(1, last)} 2`} preserveAspectRatio="none" role="img" aria-label={label}>
        <g transform="scale(1 -1)">
          {children}
          <line class="cursor" x1={stop} x2={stop} y1={-1} y2={1} />
        </g>
      </svg>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={last}
        value={stop}
        onInput={({ currentTarget }) => onPick(currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** `scores` are by stop, and then by seat. */
export function ScoreLines({
  scores,
  looks,
}: {
  scores: readonly number[][];
  looks: readonly SeatLook[];
}): VNode {
  const [least, most] = scores
    .flat()
    .reduce(([low, high], score) => [Math.min(low, score), Math.max(high, score)], [Infinity, -Infinity]);
  const height = (score: number): number => ((score - least) / (most - least || 1) - 0.5) * 1.7;
  return (
    <>
      {looks.map((look, seat) => (
        <polyline
          key={look.name}
          stroke={look.colour}
          points={scores.map((score, stop) => `${stop},${height(score[seat])}`).join(' ')}
        />
      ))}
    </>
  );
}
