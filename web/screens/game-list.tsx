import type { VNode } from 'preact';
import type { GameSummary } from '../../channel/index.ts';
import { badgeOf, ether, listOf, waitsForPlayer } from '../../channel/index.ts';
import { pathTo } from '../app/route.ts';
import type { Title } from '../platform/catalogue.ts';
import { Picture } from '../ui/picture.tsx';
import { useNow } from '../ui/use-now.ts';

interface Props {
  heading: string;
  games: readonly GameSummary[];
  titles: readonly Title[];
  detail?(game: GameSummary): VNode | false;
  actions?(game: GameSummary): VNode;
}

export function GameList({ heading, games, titles, detail, actions }: Props): VNode | null {
  const now = useNow(games.some((game) => game.standing.deadline !== undefined || game.myTurn));
  if (games.length === 0) return null;
  return (
    <section class="stack tight" aria-label={heading}>
      <h2>{heading}</h2>
      <ul class="card list game-list">
        {games.map((game) => {
          const guide = titles.find(({ name }) => name === game.game)?.guide;
          const others = game.names.filter((name, seat) => name !== '' && !game.mine.includes(seat));
          const date = new Date(game.created).toLocaleString('en-GB', {
            dateStyle: 'medium',
            timeStyle: 'short',
          });
          const { text, tone = '' } = badgeOf(game.standing, now);
          const isOver =
            game.status === 'moved' ||
            (game.status === 'finished' &&
              game.standing.stage !== 'cancelled' &&
              !waitsForPlayer(game.standing));
          return (
            <li key={game.id}>
              <Picture class="cover wide-only" svg={guide?.cover} />
              <a class="grow" href={pathTo(isOver ? 'replay' : 'table', game.id)}>
                <strong>
                  {guide?.title ?? game.game}
                  {others.length > 0 && ` with ${listOf(others)}`}
                </strong>
                <p class="muted small">
                  {date}
                  {game.stake > 0n && ` · ${ether(game.stake)}`}
                  {detail?.(game)}
                </p>
              </a>
              <span class={`badge ${tone}`}>{text}</span>
              {actions?.(game)}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
