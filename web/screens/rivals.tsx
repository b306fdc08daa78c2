import type { VNode } from 'preact';
import {
  type GameSummary,
  type ListedGame,
  rivalries,
  rivalryText,
  seriesText,
} from '../../channel/index.ts';
import { pageClient } from '../platform/client.ts';
import { useLoaded } from '../ui/use-loaded.ts';

const PAGE = 200;
const MOST_LISTED = 8;

async function allGames(): Promise<GameSummary[]> {
  const client = await pageClient();
  const games: GameSummary[] = [];
  for (;;) {
    const page = await client.list({ before: games.at(-1)?.id, limit: PAGE });
    games.push(...page);
    if (page.length < PAGE) return games;
  }
}

/** The player's record against the others at a table, and once its game is over, the score of the series. */
export function Rivalries({ game }: { game: ListedGame }): VNode | null {
  const { value: stored } = useLoaded(allGames, [game.id]);
  if (!stored) return null;
  // The list lags behind an open table.
  const others = stored.filter(({ id }) => id !== game.id);
  const { names, mine, outcome } = game.standing;
  const known = rivalries(others);
  const records = [...rivalries([game, ...others])].filter(
    ([name]) =>
      mine.length < 2 && known.has(name) && names.some((own, seat) => own === name && seat !== mine[0]),
  );
  const series = outcome && seriesText(game, others);
  if (!series && records.length === 0) return null;
  return (
    <div class="small">
      {series && <strong>{series}</strong>}
      {records.map(([name, record]) => (
        <p key={name} class="muted">
          Your record against {name}: {rivalryText(record)}
        </p>
      ))}
    </div>
  );
}

/** Those whom the player has met most lately. It is worked out again when `finished` changes. */
export function RivalList({ finished }: { finished: readonly GameSummary[] }): VNode | null {
  const { value: games = [] } = useLoaded(allGames, [finished.map(({ id }) => id).join()]);
  const rivals = [...rivalries(games)].slice(0, MOST_LISTED);
  if (rivals.length === 0) return null;
  return (
    <section class="stack tight" aria-label="Rivals">
      <h2>Rivals</h2>
      <ul class="card list">
        {rivals.map(([name, record]) => (
          <li key={name}>
            <strong class="grow">{name}</strong>
            <span class="muted">{rivalryText(record)}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
