import type { VNode } from 'preact';
import type { GameSummary } from '../../channel/index.ts';
import { decode } from '../../src/index.ts';
import { finalScore, loadTitle } from '../platform/catalogue.ts';
import { pageClient } from '../platform/client.ts';
import { titleNameOf } from '../platform/editions.ts';
import { useLoaded } from '../ui/use-loaded.ts';

/** The list holds no positions, and only a game's own guide can score one. */
async function scoreText({ id, mine }: GameSummary): Promise<string | undefined> {
  const { terms, entries } = await (await pageClient()).history(id);
  const last = entries.findLast((entry) => entry.type === 'step');
  const title = await loadTitle(titleNameOf(terms));
  const scores = finalScore(title, last && decode(title.game.position, last.state));
  // A seat that went out has not seen the end.
  if (!scores) return undefined;
  const [own = 0] = mine;
  return [scores[own], ...scores.toSpliced(own, 1)].join(' – ');
}

/** Of a game that was played to its end, with the player's own first. */
export function FinalScore({ game }: { game: GameSummary }): VNode | null {
  const { value } = useLoaded(() => scoreText(game), [game.id]);
  return value ? (
    <>
      {' '}
      · <strong class="final-score">{value}</strong>
    </>
  ) : null;
}
