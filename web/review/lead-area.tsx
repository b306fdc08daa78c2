import type { VNode } from 'preact';
import type { SeatLook } from '../../src/index.ts';
import type { Judgement } from './judgement.ts';

interface Props {
  /** By stop of the replay. */
  judged: readonly (Judgement | undefined)[];
  looks: readonly SeatLook[];
}

/** Each seat's colour takes as much of the graph's height as it has of the game. Dots mark the mistakes. */
export function LeadArea({ judged, looks }: Props): VNode {
  const points = judged.flatMap((judgement, x) =>
    judgement ? { x, y: 0.9 * judgement.balance, fault: judgement.fault } : [],
  );
  const [first] = points;
  const end = judged.length - 1;
  // The start has no move to judge, and a resignation changes nothing on the board.
  const start = first?.x === 1 ? 0 : first?.x;
  const line = first && [{ ...first, x: start }, ...points, { ...points[points.length - 1], x: end }];
  const path = line?.map(({ x, y }) => `${x},${y}`).join(' ');
  return (
    <>
      {path &&
        [-1, 1].map((edge, seat) => (
          <polygon key={edge} fill={looks[seat].colour} points={`${start},${edge} ${path} ${end},${edge}`} />
        ))}
      <line class="even" x1={0} x2={end} />
      {points.map(
        ({ x, y, fault }) => fault && <path key={x} class={`fault ${fault}`} d={`M${x},${y}h0.001`} />,
      )}
    </>
  );
}
