import type { VNode } from 'preact';
import type { Route } from '../../channel/index.ts';
import { has, NOBODY, type Seat } from '../../src/index.ts';
import type { LiveTable } from './live-table.ts';
import { Players } from './players.tsx';

const ROUTES: Record<Route, string> = {
  local: '',
  direct: 'connected directly',
  turn: 'connected via TURN',
  forwarded: 'connected via a player',
  relay: 'connected via the server',
  gone: 'away',
};

export function LivePlayers({ live, state }: { live: LiveTable; state: unknown }): VNode {
  live.track();
  const { mine, resigned, clocks, times, outOfTime = NOBODY } = live.standing;
  const { out, awaited } = live.table.state.spectator?.state.standing ?? live.standing;
  const scores = live.title.guide.score(state, live.names.length);
  function noteOn(seat: Seat): string {
    if (has(outOfTime, seat)) return 'out of time';
    if (has(out, seat)) return 'out';
    if (has(resigned, seat)) return 'resigned';
    if (mine.includes(seat)) return mine.length === 1 ? 'you' : '';
    return ROUTES[live.furthest.view.routes[seat]];
  }
  const now = Date.now();
  const players = live.names.map((name, seat) => ({
    name,
    look: live.looks[seat],
    score: scores[seat],
    note: noteOn(seat),
    isAway: noteOn(seat) === ROUTES.gone,
    isAwaited: has(awaited, seat),
    time:
      times?.[seat] ?? (clocks[seat] === undefined ? undefined : { left: clocks[seat] - now, since: now }),
  }));
  return <Players players={players} />;
}
