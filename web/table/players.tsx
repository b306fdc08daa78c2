import type { VNode } from 'preact';
import type { TimeLeft } from '../../channel/index.ts';
import type { SeatLook } from '../../src/index.ts';
import { Disc } from '../ui/disc.tsx';
import { Clock } from './clock.tsx';

export interface Player {
  readonly name: string;
  readonly look: SeatLook;
  readonly score: number;
  /** Such as "you" or "away". */
  readonly note?: string;
  readonly isAway?: boolean;
  readonly isAwaited?: boolean;
  readonly time?: TimeLeft;
}

export function Players({ players }: { players: readonly Player[] }): VNode {
  return (
    <ul class="players" aria-label="Players">
      {players.map(({ name, look, score, note, isAway, isAwaited, time }) => (
        <li key={look.name} class={isAwaited ? 'awaited' : undefined}>
          <Disc look={look} />
          <strong class="player-name">{name}</strong>
          <span class={`player-note ${isAway ? 'away' : ''}`}>
            {[name !== look.name && look.name, note].filter(Boolean).join(' · ')}
            {isAwaited && <span class="visually-hidden">, to move</span>}
          </span>
          {time && <Clock time={time} />}
          <span class="score">
            <span class="visually-hidden">Score </span>
            {score}
          </span>
        </li>
      ))}
    </ul>
  );
}
