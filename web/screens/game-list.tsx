import type { VNode } from 'preact';
import type { GameSummary } from '../../channel/model/summary.ts';
import { pathTo } from '../app/route.ts';
import type { Title } from '../platform/catalogue.ts';
import { isDisputed } from '../platform/running-games.ts';
import { resultHeadline } from '../table/result-headline.ts';
import { Picture } from '../ui/picture.tsx';
import { useNow } from '../ui/use-now.ts';
import { clockFace, ether, listOf } from '../ui/words.ts';

interface Props {
  heading: string;
  games: readonly GameSummary[];
  titles: readonly Title[];
  actions?(game: GameSummary): VNode;
}

function standing(game: GameSummary, now: number): [text: string, tone: string] {
  const left = game.deadline === undefined ? '' : ` · ${clockFace((game.deadline - now) / 1000)}`;
  if (game.status === 'moved') return ['On another device', ''];
  if (game.owed > 0n) return [`${ether(game.owed)} to collect`, 'urgent'];
  if (game.status === 'waiting') return ['Waiting for players', ''];
  if (game.ending) {
    const { text, hasWon } = resultHeadline(game.ending, game.names, game.mine);
    return [text, hasWon ? 'good' : ''];
  }
  if (isDisputed(game)) return [`${game.myTurn ? 'Your move' : 'Claimed'}${left}`, 'urgent'];
  if (game.phase === 'funding') return [`Waiting for stakes${left}`, ''];
  if (game.phase === 'out') return ['You are out', ''];
  return game.myTurn ? ['Your move', 'urgent'] : ['Their move', ''];
}

export function GameList({ heading, games, titles, actions }: Props): VNode | null {
  const now = useNow(games.some((game) => game.deadline !== undefined));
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
          const [text, tone] = standing(game, now);
          const isOver = game.status === 'finished' || game.status === 'moved';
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
