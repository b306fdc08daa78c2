import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { onlookerFeed, type TimeLeft } from '../../channel/index.ts';
import { PlayOn } from '../review/play-on.tsx';
import { ReviewCard } from '../review/review-card.tsx';
import { useReview } from '../review/use-review.ts';
import { Announcer } from '../table/announcer.tsx';
import { Board } from '../table/board.tsx';
import { MoveList } from '../table/move-list.tsx';
import { Moves } from '../table/moves.ts';
import { Players } from '../table/players.tsx';
import { Graph, ScoreLines } from './graph.tsx';
import { positionAt, type Recording } from './recording.ts';

/** After a click on the board, neither a square nor the last field holds the arrow keys. */
function freeArrowKeys(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

interface Props {
  recording: Recording;
  /** Shown while the game has no result. */
  headline: string;
  detail?: string;
  /** The clocks of a game that is being watched. */
  times?: readonly TimeLeft[];
  children?: ComponentChildren;
}

/** Steps through a game. At its last move it stays at the last, as more arrive. */
export function ReplayView({ recording, headline, detail, times, children }: Props): VNode {
  const { title, names, options, history } = recording;
  const [place, setPlace] = useState<{ stop?: number; cut: number; showsBetter?: boolean }>({ cut: 0 });
  const [hint, setHint] = useState('');
  const [liftsFog, setLiftsFog] = useState(true);
  const openingsIn = liftsFog ? recording.openingsIn : undefined;
  const { looks, moves, turns, scores } = useMemo(() => {
    const moves = new Moves(title.guide, names, openingsIn).upTo(history);
    const turns = [0, ...moves.map(({ turn }) => turn)];
    if (history.length > 0) turns[Math.max(1, moves.length)] = history.length;
    return {
      looks: names.map((_, seat) => title.guide.seat(seat, options)),
      moves,
      turns,
      scores: turns.map((turn) => title.guide.score(positionAt(recording, turn).state, names.length)),
    };
  }, [recording, liftsFog]);
  const last = turns.length - 1;
  const stop = Math.min(place.stop ?? last, last);
  const turn = turns[stop];
  const openings = useMemo(() => {
    const shown = openingsIn?.(positionAt(recording, turn));
    return names.map((_, seat) => shown?.[seat]);
  }, [recording, turn, liftsFog]);

  const review = useReview(recording, moves, stop, place.showsBetter);
  const advice = review?.advice;
  const variation = place.showsBetter ? advice?.steps : undefined;
  const position = variation?.at(-1)?.after ?? positionAt(recording, turn);

  function go(to: number): void {
    if (to < 0 || to > last || to === stop) return;
    setPlace({
      stop: to === last ? undefined : to,
      cut: to === stop + 1 && !variation ? place.cut : place.cut + 1,
    });
  }
  const controls = [
    ['First move', ChevronFirst, 'Home', 0],
    ['Previous move', ChevronLeft, 'ArrowLeft', stop - 1],
    ['Next move', ChevronRight, 'ArrowRight', stop + 1],
    ['Last move', ChevronLast, 'End', last],
  ] as const;

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const control = controls.find(([, , key]) => key === event.key);
      // With Alt or Command, an arrow is the browser's Back or Forward.
      const isTaken =
        event.altKey || event.metaKey || (event.target as Element).closest('input, select, dialog, .board');
      if (!control || isTaken) return;
      event.preventDefault();
      go(control[3]);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const feed = {
    ...onlookerFeed(title.game, position, {
      turn: variation?.length ?? turn,
      history: variation ?? history,
      // A verdict that comes while its move is on the board needs a new scene.
      cut: review?.isAwaited ? place.cut + 0.5 : place.cut,
      isStopped: recording.result && !variation && turn === history.length,
    }),
    better: variation ? undefined : advice?.better,
    openings,
    openingsIn,
  };
  return (
    <main class={`table ${names.length > 2 ? 'crowded' : ''}`}>
      <h1 class="visually-hidden">{title.guide.title}</h1>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the arrow keys for the replay. */}
      <div class="table-top" onMouseDown={freeArrowKeys}>
        <Board name={title.name} options={options} looks={looks} feed={feed} onHint={setHint} />
        {advice ? (
          <p class="hint advice">
            <span role="status">{variation ? advice.instead : advice.verdict}</span>
            <button
              type="button"
              class="button compact"
              onClick={() => setPlace({ ...place, cut: place.cut + 1, showsBetter: !variation })}
            >
              {variation ? 'Back to the game' : 'Show it'}
            </button>
          </p>
        ) : (
          <p class="hint">{hint || moves[stop - 1]?.spoken}</p>
        )}
      </div>
      <div class="side review">
        <Players
          players={names.map((name, seat) => ({
            name,
            look: looks[seat],
            score: title.guide.score(position.state, names.length)[seat],
            note: review?.tallies[seat],
            time: times?.[seat],
          }))}
        />
        <section class="status stack" aria-label="Status" data-turn={turn}>
          <div>
            <h2>{recording.result?.headline ?? headline}</h2>
            {recording.result?.detail && <p>{recording.result.detail}</p>}
            <p>{recording.problem ?? detail}</p>
          </div>
          {recording.openingsIn && (
            <label class="row small">
              <input type="checkbox" checked={liftsFog} onChange={() => setLiftsFog(!liftsFog)} /> Lift the
              fog
            </label>
          )}
          {children}
        </section>
        <section class="panel" aria-label="Move list">
          <MoveList
            moves={review?.moves ?? moves}
            looks={looks}
            turn={turn}
            onPick={(picked) => go(moves.findIndex((move) => move.turn === picked) + 1)}
          />
        </section>
        {review ? (
          <ReviewCard review={review} looks={looks} stop={stop} onPick={go}>
            <PlayOn recording={recording} looks={looks} steps={variation ?? history.slice(0, turn)} />
          </ReviewCard>
        ) : (
          <div class="graph">
            <Graph label="Each player’s score through the game" stop={stop} last={last} onPick={go}>
              <ScoreLines scores={scores} looks={looks} />
            </Graph>
          </div>
        )}
        <div class="row actions">
          {controls.map(([label, Icon, , to]) => (
            <button key={label} type="button" class="button" aria-label={label} onClick={() => go(to)}>
              <Icon />
            </button>
          ))}
        </div>
      </div>
      <Announcer moves={moves.slice(Math.max(0, stop - 1), stop)} />
    </main>
  );
}
