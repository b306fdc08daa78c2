import type { VNode } from 'preact';
import type { SeatLook } from '../../src/index.ts';

interface Props {
  /** For each stop of the replay, the score by seat. */
  scores: readonly (readonly number[])[];
  looks: readonly SeatLook[];
  stop: number;
  onPick(stop: number): void;
}

export function ScoreGraph({ scores, looks, stop, onPick }: Props): VNode {
  const last = Math.max(1, scores.length - 1);
  const [least, most] = scores
    .flat()
    .reduce(([low, high], score) => [Math.min(low, score), Math.max(high, score)], [0, 1]);
  const x = (index: number): number => 2 + (index / last) * 96;
  const y = (score: number): number => 92 - ((score - least) / (most - least)) * 84;
  return (
    <div class="graph">
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label="Each player’s score through the game"
      >
        <line x1={x(stop)} x2={x(stop)} y1={0} y2={100} />
        {looks.map((look, seat) => (
          <polyline
            key={look.name}
            stroke={look.colour}
            points={scores.map((score, index) => `${x(index)},${y(score[seat])}`).join(' ')}
          />
        ))}
      </svg>
      <input
        type="range"
        aria-label="Move"
        min={0}
        max={scores.length - 1}
        value={stop}
        onInput={({ currentTarget }) => onPick(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
