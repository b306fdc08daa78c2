import { Download, Repeat, RotateCcw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type GameHistory, isOpeningsNote, namesOf, type OpeningsNote, setOf } from '../../channel/index.ts';
import { has, NOBODY, type SeatSet, seatsWith, without } from '../../src/index.ts';
import { pathToPlayAgain } from '../app/route.ts';
import { loadKit, loadTitle, loadTitles, partsOf, type Title } from '../platform/catalogue.ts';
import { pageClient } from '../platform/client.ts';
import { titleNameOf } from '../platform/editions.ts';
import { sitAt } from '../screens/hand-over.ts';
import { Trouble } from '../screens/trouble.tsx';
import { attempt } from '../ui/attempt.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { readFile } from '../ui/read-file.ts';
import { Segments } from '../ui/segments.tsx';
import { useLoaded } from '../ui/use-loaded.ts';
import { messageOf } from '../ui/words.ts';
import { saveTranscript } from './exports.ts';
import { shareHiddenMoves, useFinishedTable } from './finished-table.ts';
import { type Imported, importFile, importNotation } from './imports.ts';
import { type Recording, recordingOfLog } from './recording.ts';
import { Review } from './review.tsx';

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

function StoredReplay({ id }: { id: string }): VNode {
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
  return (
    <Review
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
      {value.standing.actions.includes('rematch') && (
        <button type="button" class="button compact primary" onClick={() => attempt(() => askForRematch(id))}>
          <Repeat /> Rematch
        </button>
      )}
      {isOver && (
        <a class="button compact" href={pathToPlayAgain(value.terms.game, id)}>
          <RotateCcw /> Play again
        </a>
      )}
      <button
        type="button"
        class="button compact"
        onClick={() => attempt(() => saveTranscript(id, value.terms, value.entries))}
      >
        <Download /> Save this game
      </button>
      {value.written && <CopyField label="Moves as text" text={value.written} isQuiet />}
    </Review>
  );
}

function ImportedReplay({ imported: { recordings, note } }: { imported: Imported }): VNode {
  const [index, setIndex] = useState(0);
  return (
    <Review
      key={index}
      recording={recordings[index]}
      headline="Not finished"
      detail={[recordings.length === 1 && recordings[0].caption, note].filter(Boolean).join('. ')}
    >
      {recordings.length > 1 && (
        <select
          class="input"
          aria-label="Game"
          value={index}
          onChange={({ currentTarget }) => setIndex(currentTarget.selectedIndex)}
        >
          {recordings.map(({ result, caption, problem }, number) => (
            <option key={number} value={number}>
              {caption ? `${number + 1}. ${caption}` : `Game ${number + 1}`}:{' '}
              {result?.headline ?? (problem ? 'illegal move' : 'not finished')}
            </option>
          ))}
        </select>
      )}
    </Review>
  );
}

function ImportForm({ titles }: { titles: Title[] }): VNode {
  const [index, setIndex] = useState(0);
  const [text, setText] = useState('');
  const [imported, setImported] = useState<Imported>();
  const [problem, setProblem] = useState('');
  const [isBusy, setBusy] = useState(false);
  if (imported) return <ImportedReplay imported={imported} />;

  function open(read: () => Promise<Imported>): void {
    setBusy(true);
    setProblem('');
    read()
      .then(setImported, (error) => setProblem(messageOf(error)))
      .finally(() => setBusy(false));
  }
  function submit(event: Event): void {
    event.preventDefault();
    open(() => importNotation(titles[index], text));
  }
  return (
    <main class="page narrow">
      <form class="card stack" onSubmit={submit}>
        <h1>Replay a game</h1>
        <p class="muted">
          Paste a game’s moves, or open a game that was saved here, or a file of games. Every move of a saved
          game is checked first.
        </p>
        {titles.length > 1 && (
          <Segments
            label="Game"
            choices={titles.map(({ guide }, choice) => [choice, guide.title])}
            value={index}
            onChange={setIndex}
          />
        )}
        <label class="field">
          <span class="field-label">Moves</span>
          <textarea
            class="input"
            rows={5}
            required
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </label>
        {problem && (
          <p class="callout bad" role="alert">
            {problem}
          </p>
        )}
        {isBusy && (
          <p class="row muted" role="status">
            <span class="spinner" /> Checking the game
          </p>
        )}
        <div class="pair">
          <FileButton
            label="Open a file"
            onFile={(file) => open(async () => importFile(titles[index], await readFile(file)))}
          />
          <button type="submit" class="button primary" disabled={isBusy}>
            Replay
          </button>
        </div>
      </form>
    </main>
  );
}

export function ReplayScreen({ argument: id }: { argument: string }): VNode {
  const { value: titles, error } = useLoaded(async () => (id ? [] : loadTitles()), []);
  if (id) return <StoredReplay id={id} />;
  if (error) return <Trouble error={error} />;
  return titles ? <ImportForm titles={titles} /> : <main />;
}
