import type { VNode } from 'preact';
import { clockFace } from '../../channel/index.ts';
import type { SeatLook } from '../../src/index.ts';
import { Disc } from '../ui/disc.tsx';

export interface Player {
  readonly name: string;
  readonly look: SeatLook;
  readonly score: number;
  /** Such as "you" or "direct". */
  readonly note?: string;
  readonly isAway?: boolean;
  readonly isAwaited?: boolean;
  readonly secondsLeft?: number;
}

const HURRY_SECONDS = 20;

export function Players({ players }: { players: readonly Player[] }): VNode {
  return (
    <ul class="players" aria-label="Players">
      {players.map(({ name, look, score, note, isAway, isAwaited, secondsLeft }) => (
        <li key={look.name} class={isAwaited ? 'awaited' : undefined}>
          <Disc look={look} />
          <strong class="player-name">{name}</strong>
          <span class={`player-note ${isAway ? 'away' : ''}`}>
            {[name !== look.name && look.name, note].filter(Boolean).join(' · ')}
            {isAwaited && <span class="visually-hidden">, to move</span>}
          </span>
          {secondsLeft !== undefined && (
            <span role="timer" class={`clock ${secondsLeft < HURRY_SECONDS ? 'hurry' : ''}`}>
              {clockFace(secondsLeft)}
            </span>
          )}
          <span class="score">
            <span class="visually-hidden">Score </span>
            {score}
          </span>
        </li>
      ))}
    </ul>
  );
}
