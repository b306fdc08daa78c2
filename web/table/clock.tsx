import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { clockFace, secondsLeftAt, type TimeLeft } from '../../channel/index.ts';

const HURRY_SECONDS = 20;

export function Clock({ time }: { time: TimeLeft }): VNode {
  const [, redraw] = useState(0);
  const seconds = secondsLeftAt(time, Date.now());
  const isRunning = time.since !== undefined;
  useEffect(() => {
    // Just as the face changes, so that no second is shown for longer than another.
    const timer =
      isRunning && seconds > 0 ? setTimeout(() => redraw(Date.now()), 1000 * (seconds % 1 || 1)) : undefined;
    return () => clearTimeout(timer);
  });
  return (
    <span
      role="timer"
      class={`clock ${isRunning ? 'ticking' : ''} ${seconds < HURRY_SECONDS ? 'hurry' : ''}`}
    >
      {clockFace(seconds)}
    </span>
  );
}
