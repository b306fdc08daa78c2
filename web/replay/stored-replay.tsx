import { Download, Repeat, RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type GameHistory, isOpeningsNote, namesOf, type OpeningsNote, setOf } from '../../channel/index.ts';
import { has, NOBODY, type SeatSet, seatsWith, without } from '../../src/index.ts';
import { pathToPlayAgain } from '../app/route.ts';
import { loadKit, loadTitle, partsOf } from '../platform/catalogue.ts';
import { pageClient } from '../platform/client.ts';
import { titleNameOf } from '../platform/editions.ts';
import { sitAt } from '../screens/hand-over.ts';
import { Trouble } from '../screens/trouble.tsx';
import { attempt } from '../ui/attempt.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { saveTranscript } from './exports.ts';
import { shareHiddenMoves, useFinishedTable } from './finished-table.ts';
import { type Recording, recordingOfLog } from './recording.ts';
import { ReplayView } from './replay-view.tsx';

interface Loaded extends GameHistory {
  readonly recording: Recording;
  /** The seats whose hidden moves are not in the log. */
  readonly unshared: SeatSet;
  readonly written?: string;
}

/** The others can answer only at the table, so this goes there. */
async function askForRematch(id: string): Promise<void> {
  const table = await (await pageClient()).reopen(id);
  sitAt(table);
  await table.until(({ phase }) => phase === 'playing');
  await table.rematch();
}

async function loadReplay(id: string, own?: readonly OpeningsNote[]): Promise<Loaded> {
  const history = await (await pageClient()).history(id);
  const { terms, entries, standing } = history;
  const name = titleNameOf(terms);
  const [title, kit] = await Promise.all([loadTitle(name), loadKit(name)]);
  const recording = recordingOfLog(title, kit, terms, entries, standing, own);
  const notation = await partsOf(name).notation();
  const shared = entries.filter(isOpeningsNote).map(({ seat }) => seat);
  const unshared = seatsWith(terms.seats.map((_, seat) => kit.secrets && !shared.includes(seat)));
  return { ...history, recording, unshared, written: notation.default.write?.(recording.history) };
}

export function StoredReplay({ id }: { id: string }): VNode {
  const shown = useRef<Loaded>(undefined);
  const [isOver, setOver] = useState(false);
  const { table, own, news } = useFinishedTable(id, isOver);
  const { value: latest, error } = useLoaded(async () => {
    const loaded = await loadReplay(id, own);
    setOver(loaded.standing.stage === 'over');
    return loaded;
  }, [news]);
  // The board stays up while new hidden moves are read.
  shown.current = latest ?? shown.current;
  const value = shown.current;
  if (error) return <Trouble error={error} />;
  if (!value) return <main />;
  const held = setOf([...value.standing.mine, ...value.standing.bots]);
  const asking = value.standing.nextTable ? NOBODY : without(value.standing.rematch, held);
  const missing = isOver ? without(value.unshared, held) : NOBODY;
  const mayRematch = value.standing.actions.includes('rematch');
  return (
    <ReplayView
      recording={value.recording}
      headline="Not finished"
      detail={
        missing === NOBODY
          ? 'The arrow keys step through the game.'
          : `The hidden moves of ${namesOf(value.standing, missing)} are missing. They come once they are shared.`
      }
    >
      {table?.sessions.some(({ view }) => view.phase === 'closed' && has(value.unshared, view.seat)) && (
        <button type="button" class="button compact" onClick={() => attempt(() => shareHiddenMoves(table))}>
          Show my hidden moves
        </button>
      )}
      {asking !== NOBODY && <p role="alert">{namesOf(value.standing, asking)} asked for a rematch.</p>}
      {(mayRematch || isOver) && (
        <div class="row">
          {mayRematch && (
            <button
              type="button"
              class="button compact primary"
              onClick={() => attempt(() => askForRematch(id))}
            >
              <Repeat /> Rematch
            </button>
          )}
          {isOver && (
            <a class="button compact" href={pathToPlayAgain(value.terms.game, id)}>
              <RotateCcw /> Play again
            </a>
          )}
        </div>
      )}
      <button
        type="button"
        class="button compact"
        onClick={() => attempt(() => saveTranscript(id, value.terms, value.entries))}
      >
        <Download /> Save this game
      </button>
      {value.written && <CopyField label="Moves as text" text={value.written} isQuiet />}
    </ReplayView>
  );
}
