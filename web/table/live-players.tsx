import type { VNode } from 'preact';
import type { Route } from '../../channel/model/transport.ts';
import type { SeatView } from '../../channel/session/view.ts';
import { has, type Seat } from '../../src/index.ts';
import { useNow } from '../ui/use-now.ts';
import type { Match } from './match.ts';
import { Players } from './players.tsx';

const ROUTES: Record<Route, string> = {
  local: '',
  direct: 'direct link',
  turn: 'via TURN',
  forwarded: 'via a player',
  relay: 'via the server',
  gone: 'away',
};

export function LivePlayers({ match, view, state }: { match: Match; view: SeatView; state: unknown }): VNode {
  match.track();
  const now = useNow(match.terms.chainId !== 0 && !view.ending);
  const scores = match.title.guide.score(state, match.names.length);
  function noteOn(seat: Seat): string {
    if (has(view.out, seat)) return 'out';
    if (match.mine.includes(seat)) return match.people.length === 1 ? 'you' : '';
    return ROUTES[view.routes[seat] ?? 'gone'];
  }
  const players = match.names.map((name, seat) => {
    // At one device nobody is hurried, unless a seat misbehaves.
    const isTimed = !match.isLocal || view.phase === 'forced' || match.saboteurs.has(seat);
    const isAwaited = !view.ending && has(view.waitingFor, seat);
    return {
      name,
      look: match.looks[seat],
      score: scores[seat],
      note: noteOn(seat),
      isAway: noteOn(seat) === ROUTES.gone,
      isAwaited,
      secondsLeft: isAwaited && isTimed ? match.clock.secondsLeft(seat, now) : undefined,
    };
  });
  return <Players players={players} />;
}
