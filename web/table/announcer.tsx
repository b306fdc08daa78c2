import type { VNode } from 'preact';
import type { Move } from './moves.ts';

const RECENT = 4;

/** Reads each new move to a screen reader. Several can come at once, so each gets its own line. */
export function Announcer({ moves }: { moves: readonly Move[] }): VNode {
  return (
    <div class="visually-hidden" role="log" aria-label="Latest moves">
      {moves.slice(-RECENT).map(({ turn, spoken }) => (
        <p key={turn}>{spoken}</p>
      ))}
    </div>
  );
}
