import type { VNode } from 'preact';
import type { Table } from '../../channel/index.ts';
import type { Guide } from '../../src/index.ts';
import { attempt } from '../ui/attempt.ts';
import { Disc } from '../ui/disc.tsx';
import { useSubscribed } from '../ui/use-subscribed.ts';

/** Who has joined a table that has not started, with the host's say over each seat. */
export function SeatList({ table, guide }: { table: Table; guide: Guide }): VNode {
  const { seats, mine, role, phase, proposal, link, standing } = useSubscribed(table);
  const canArrange = role === 'host' && phase === 'waiting' && link !== undefined;
  const offered = phase === 'invited' ? seats.findIndex(({ kind }) => kind === 'open') : undefined;
  return (
    <ul class="list" aria-label="Seats" aria-live="polite">
      {seats.map(({ kind, online }, seat) => {
        const look = guide.seat(seat, proposal?.options ?? {});
        return (
          <li key={look.name}>
            <Disc look={look} />
            <span class="grow">
              {kind === 'open' ? (
                <span class="muted">Open seat</span>
              ) : (
                <strong>{standing.names[seat]}</strong>
              )}
              <span class="muted small">
                {' '}
                · {look.name}
                {kind === 'bot' && role === 'guest' && ' · plays for the host'}
              </span>
            </span>
            {(mine.includes(seat) || seat === offered) && <span class="badge">You</span>}
            {kind === 'guest' && !mine.includes(seat) && (
              <span class={`badge ${online ? 'good' : ''}`}>{online ? 'Joined' : 'Away'}</span>
            )}
            {canArrange && kind === 'open' && (
              <button
                type="button"
                class="button compact"
                onClick={() => attempt(() => table.addBot(seat, 2))}
              >
                Seat a bot
              </button>
            )}
            {canArrange && (kind === 'guest' || kind === 'bot') && (
              <button type="button" class="button compact" onClick={() => attempt(() => table.free(seat))}>
                Free the seat
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
