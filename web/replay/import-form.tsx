import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Title } from '../platform/catalogue.ts';
import { FileButton } from '../ui/file-button.tsx';
import { readFile } from '../ui/read-file.ts';
import { Segments } from '../ui/segments.tsx';
import { messageOf } from '../ui/words.ts';
import { type Imported, importFile, importNotation } from './imports.ts';
import { ReplayView } from './replay-view.tsx';

function ImportedReplay({ imported: { recordings, note } }: { imported: Imported }): VNode {
  const [index, setIndex] = useState(0);
  return (
    <ReplayView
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
    </ReplayView>
  );
}

export function ImportForm({ titles }: { titles: Title[] }): VNode {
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
