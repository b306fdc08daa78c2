import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SeatView } from '../../channel/session/view.ts';
import { awaitedSeats, stepKind } from '../../src/engine/steps.ts';
import { NOBODY } from '../../src/index.ts';
import { Trouble } from '../screens/trouble.tsx';
import { attempt } from '../ui/attempt.ts';
import { Disc } from '../ui/disc.tsx';
import { openSound, playSound } from '../ui/sounds.ts';
import { toast } from '../ui/toast.tsx';
import { ether, messageOf } from '../ui/words.ts';
import { Actions } from './actions.tsx';
import { Announcer } from './announcer.tsx';
import { Board } from './board.tsx';
import { LivePlayers } from './live-players.tsx';
import type { Match } from './match.ts';
import { MoveList } from './move-list.tsx';
import type { SceneFeed } from './scene-cursor.ts';
import { SidePanel } from './side-panel.tsx';
import { StatusCard } from './status-card.tsx';
import { useSeat } from './use-seat.ts';

const REFUSAL_MS = 4000;
const LISTED_MOVES = 64;
const ENGINE_REASONS: Readonly<Record<string, string>> = {
  'not-your-turn': 'It is not your turn.',
  'game-over': 'The game is over.',
};

function refusalText(match: Match, error: unknown): string {
  const reason = error instanceof Error && 'reason' in error ? String(error.reason).replace(/^.*\//, '') : '';
  return match.title.guide.reasons[reason] ?? ENGINE_REASONS[reason] ?? messageOf(error);
}

function liveFeed(match: Match, view: SeatView, isUncovered: boolean): SceneFeed {
  const { pending } = view;
  const opening = pending ? view.pendingOpening : view.opening;
  const position = pending?.after ?? view.position;
  const kind = stepKind(match.title.game, position);
  const isDeciding = !view.ending && (kind === 'play' || kind === 'seal');
  const awaited = view.waitingOn === 'input' ? view.waitingFor : awaitedSeats(match.title.game, position);
  return {
    state: position.state,
    turn: view.turn + (pending ? 1 : 0),
    history: pending ? [...match.history.slice(0, view.turn), pending] : match.history,
    cut: match.replacements,
    viewer: isUncovered ? view.seat : undefined,
    openings: match.names.map((_, seat) => (isUncovered && seat === view.seat ? opening : undefined)),
    canChoose: isUncovered && view.canChoose,
    thinking: isDeciding ? awaited : NOBODY,
  };
}

function pastFeed(live: SceneFeed, turn: number): SceneFeed {
  const state = live.history[turn - 1]?.after.state ?? live.state;
  // Every look at the past is a cut of its own, and so is the way back.
  return {
    ...live,
    state,
    turn,
    cut: -turn,
    openings: live.openings.map(() => undefined),
    viewer: undefined,
    canChoose: false,
    thinking: NOBODY,
  };
}

function warnOnLeaving(match: Match): void {
  const { ending, phase } = match.people[0].view;
  if (
    match.terms.stake === 0n ||
    match.isLocal ||
    ending ||
    phase === 'out' ||
    match.table.state.phase !== 'playing'
  )
    return;
  toast(`Your game goes on. If you stay away past your time, you lose your ${ether(match.terms.stake)}.`);
}

function takeFocus(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
}

export function TableScreen({ match }: { match: Match }): VNode {
  match.track();
  const [hint, setHint] = useState('');
  const [refusal, setRefusal] = useState<{ text: string }>();
  const [listsAll, setListsAll] = useState(false);
  const [looked, setLooked] = useState<{ turn: number; from: number }>();
  const { session, isUncovered, needsHandOver, uncover, cover, onShown } = useSeat(match);
  const { view } = session;
  const { title, names, looks } = match;
  const live = liveFeed(match, view, isUncovered);
  const pastTurn = looked?.from === live.turn && looked.turn < live.turn ? looked.turn : undefined;
  const feed = pastTurn === undefined ? live : pastFeed(live, pastTurn);
  const moves = match.moves.upTo(live.history, live.turn);
  // The list loses two moves at a time, so that each stays in its column.
  const listed = listsAll ? moves : moves.slice(Math.max(0, moves.length - LISTED_MOVES) & ~1);

  useEffect(() => {
    openSound();
    if (view.turn === 0 && !match.isLocal) playSound('start');
    return () => warnOnLeaving(match);
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setRefusal(undefined), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);

  async function choose(choice: unknown): Promise<boolean> {
    const isSealed = stepKind(title.game, view.position) === 'seal';
    try {
      await match.play(session, choice);
    } catch (error) {
      setRefusal({ text: refusalText(match, error) });
      playSound('refuse');
      return false;
    }
    setRefusal(undefined);
    // Everyone at the device watches sealed inputs play out.
    if (isSealed) cover();
    return true;
  }

  function listAll(): void {
    setListsAll(true);
    void attempt(() => match.loadEarlier());
  }

  const failure = match.sessions.find((own) => own.view.failure)?.view.failure;
  if (failure) return <Trouble error={failure} />;
  const pick = (turn: number): void =>
    setLooked(turn === moves.at(-1)?.turn ? undefined : { turn, from: live.turn });
  return (
    <main class={`table ${names.length > 2 ? 'crowded' : ''}`}>
      <h1 class="visually-hidden">{title.guide.title}</h1>
      <div class="table-top">
        <Board
          name={title.name}
          options={match.terms.options}
          looks={looks}
          feed={feed}
          tableId={match.table.id}
          isCovered={needsHandOver}
          onChoice={choose}
          onHint={setHint}
          onShown={({ turn }) => onShown(turn)}
        />
        <p class={`hint ${refusal ? 'refusal' : ''}`} role="status">
          {pastTurn === undefined ? (
            (refusal?.text ?? hint)
          ) : (
            <button type="button" class="button compact primary" onClick={() => setLooked(undefined)}>
              Back to the game
            </button>
          )}
        </p>
        {needsHandOver && (
          <div class="curtain stack">
            <Disc look={looks[view.seat]} />
            <h2>Pass the device to {names[view.seat]}</h2>
            <p class="muted">Everyone else, look away.</p>
            <button ref={takeFocus} type="button" class="button primary" onClick={uncover}>
              I am {names[view.seat]}
            </button>
          </div>
        )}
      </div>
      <div class="side">
        <LivePlayers match={match} view={view} state={feed.state} />
        <StatusCard
          match={match}
          session={match.people.includes(session) || view.ending ? session : match.people[0]}
        />
        <SidePanel
          match={match}
          moveList={
            <MoveList
              moves={listed}
              looks={looks}
              turn={feed.turn}
              onPick={pick}
              onEarlier={match.hasEarlier || listed.length < moves.length ? listAll : undefined}
            />
          }
        />
        <Actions match={match} session={match.people.includes(session) ? session : match.people[0]} />
      </div>
      <Announcer moves={moves} />
    </main>
  );
}
