import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SceneFeed } from '../../channel/index.ts';
import { ether, mustStay, onlookerFeed, refusalText, seatFeed } from '../../channel/index.ts';
import { has } from '../../src/index.ts';
import { Trouble } from '../screens/trouble.tsx';
import { attempt } from '../ui/attempt.ts';
import { openSound, playSound } from '../ui/sounds.ts';
import { toast } from '../ui/toast.tsx';
import { Actions } from './actions.tsx';
import { Announcer } from './announcer.tsx';
import { Board } from './board.tsx';
import { Curtain } from './curtain.tsx';
import { LivePlayers } from './live-players.tsx';
import type { LiveTable } from './live-table.ts';
import { MoveList } from './move-list.tsx';
import { SidePanel } from './side-panel.tsx';
import { StatusCard } from './status-card.tsx';
import { useSeat } from './use-seat.ts';

const REFUSAL_MS = 4000;
const LISTED_MOVES = 64;
const NUMBERING_DELAY_MS = 500;

/** A turn of the game as an onlooker sees it. */
function feedAt({ title, sheet, furthest, standing }: LiveTable, turn: number, cut: number): SceneFeed {
  const position = sheet.history[turn - 1]?.after ?? furthest.view.position;
  const isStopped = standing.outcome && turn === sheet.history.length;
  return onlookerFeed(title.game, position, { turn, cut, isStopped, history: sheet.history });
}

function warnOnLeaving({ standing, table }: LiveTable): void {
  if (
    mustStay(standing) &&
    standing.risk === 'stake' &&
    standing.money?.atStake &&
    table.state.phase === 'playing'
  )
    toast(
      `Your game goes on. If you stay away past your time, you lose your ${ether(standing.money.atStake)}.`,
    );
}

export function TableScreen({ live }: { live: LiveTable }): VNode {
  live.track();
  const [hint, setHint] = useState('');
  const [refusal, setRefusal] = useState<{ text: string }>();
  const [listsAll, setListsAll] = useState(false);
  const [looked, setLooked] = useState<{ turn: number; from: number }>();
  const { session, isUncovered, needsHandOver, uncover, cover, onShown } = useSeat(live);
  const { view } = session;
  const { title, names, looks } = live;
  const { history, replacements } = live.sheet;
  // A seat that is out has stopped at its last turn, and the game has gone on.
  const isLeftBehind = has(view.out, view.seat) && history.length > view.turn;
  const present = isLeftBehind
    ? feedAt(live, history.length, replacements)
    : seatFeed(title.game, view, live.sheet, isUncovered);
  const person = live.people.includes(session) ? session : live.people[0];
  const pastTurn = looked?.from === present.turn && looked.turn < present.turn ? looked.turn : undefined;
  // Every look at the past is a cut of its own, and so is the way back.
  const feed = pastTurn === undefined ? present : feedAt(live, pastTurn, -pastTurn);
  const moves = live.moves.upTo(present.history, present.turn);
  // The list loses two moves at a time, so that each stays in its column.
  const listed = listsAll ? moves : moves.slice(Math.max(0, moves.length - LISTED_MOVES) & ~1);

  useEffect(() => {
    openSound();
    if (view.turn === 0 && !live.isLocal) playSound('start');
    return () => warnOnLeaving(live);
  }, []);
  useEffect(() => {
    // Moves have no numbers until all before them are read, which the board does not wait for.
    const timer = setTimeout(() => attempt(() => live.loadEarlier()), NUMBERING_DELAY_MS);
    return () => clearTimeout(timer);
  }, [live]);
  // After an undo the game comes to the same turn again.
  useEffect(() => setLooked(undefined), [present.turn]);
  useEffect(() => {
    const timer = setTimeout(() => setRefusal(undefined), REFUSAL_MS);
    return () => clearTimeout(timer);
  }, [refusal]);

  async function choose(choice: unknown): Promise<boolean> {
    const isSealed = view.step === 'seal';
    try {
      await live.trace.play(session, choice);
    } catch (error) {
      setRefusal({ text: refusalText(title.guide, error) });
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
    void attempt(() => live.loadEarlier());
  }

  const failure = live.sessions.find((own) => own.view.failure)?.view.failure;
  if (failure) return <Trouble error={failure} />;
  const pick = (turn: number): void =>
    setLooked(turn === moves.at(-1)?.turn ? undefined : { turn, from: present.turn });
  return (
    <main class={`table ${names.length > 2 ? 'crowded' : ''} ${live.terms.clock ? 'timed' : ''}`}>
      <h1 class="visually-hidden">{title.guide.title}</h1>
      <div class="table-top">
        <Board
          name={title.name}
          options={live.terms.options}
          looks={looks}
          feed={feed}
          tableId={live.table.id}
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
        {needsHandOver && <Curtain name={names[view.seat]} look={looks[view.seat]} onLift={uncover} />}
      </div>
      <div class="side">
        <LivePlayers live={live} state={feed.state} />
        <StatusCard live={live} session={person} />
        <SidePanel
          live={live}
          moveList={
            <MoveList
              moves={listed}
              looks={looks}
              turn={feed.turn}
              onPick={pick}
              onEarlier={live.hasEarlier || listed.length < moves.length ? listAll : undefined}
            />
          }
        />
        <Actions live={live} session={person} />
      </div>
      <Announcer moves={moves} />
    </main>
  );
}
