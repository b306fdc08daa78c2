import { Download, RotateCcw, Trash2, Undo2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Client, GameStatus, GameSummary } from '../../channel/index.ts';
import { canNotify } from '../app/attention.ts';
import { prefer, preferences } from '../app/preferences.ts';
import { goTo, pathTo, pathToPlayAgain } from '../app/route.ts';
import { loadTitles, type Title } from '../platform/catalogue.ts';
import { pageClient } from '../platform/client.ts';
import { attempt } from '../ui/attempt.ts';
import { confirm } from '../ui/confirm.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { readFile } from '../ui/read-file.ts';
import { saveFile } from '../ui/save-file.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { FinalScore } from './final-score.tsx';
import { GameList } from './game-list.tsx';
import { RivalList } from './rivals.tsx';
import { Trouble } from './trouble.tsx';

const PAGE = 20;
const SECTIONS: readonly (readonly [GameStatus, string])[] = [
  ['running', 'Running'],
  ['waiting', 'Waiting to start'],
  ['finished', 'Finished'],
  ['moved', 'Moved to another device'],
];

function Sections({ client, titles }: { client: Client; titles: Title[] }): VNode | null {
  const [limit, setLimit] = useState(PAGE);
  const [lists, setLists] = useState<GameSummary[][]>();
  const refresh = (): Promise<void> =>
    attempt(async () =>
      setLists(await Promise.all(SECTIONS.map(([status]) => client.list({ status, limit })))),
    );
  useEffect(() => {
    void refresh();
    return client.subscribe(refresh);
  }, [limit]);

  async function remove(game: GameSummary): Promise<void> {
    const text = 'Its moves and its chat are removed from this browser for good.';
    if (!(await confirm({ title: 'Delete this game?', text, yes: 'Delete' }))) return;
    await client.delete(game.id);
    await refresh();
  }
  async function takeBack({ id }: GameSummary): Promise<void> {
    const text =
      'Do this only if the seat’s file has not been played on another device. If it has, move the seat back from there: an older copy can lose you the game.';
    if (await confirm({ title: 'Take this seat back?', text, yes: 'Take it back' }))
      goTo('table', await client.importSeat(await client.exportAgain(id)));
  }
  const actions = (game: GameSummary): VNode => (
    <>
      {game.status === 'finished' && (
        <a
          class="button quiet icon"
          aria-label="Play again"
          title="Play again"
          href={pathToPlayAgain(game.game, game.id)}
        >
          <RotateCcw />
        </a>
      )}
      {game.status === 'moved' && (
        <button
          type="button"
          class="button quiet icon"
          aria-label="Take the seat back"
          onClick={() => attempt(() => takeBack(game))}
        >
          <Undo2 />
        </button>
      )}
      {game.status === 'moved' && (
        <button
          type="button"
          class="button quiet icon"
          aria-label="Save the seat’s file again"
          onClick={() =>
            attempt(async () => saveFile(`${game.game}-${game.id}.seat`, await client.exportAgain(game.id)))
          }
        >
          <Download />
        </button>
      )}
      {game.standing.actions.includes('delete') && (
        <button
          type="button"
          class="button quiet icon"
          aria-label="Delete this game"
          onClick={() => attempt(() => remove(game))}
        >
          <Trash2 />
        </button>
      )}
    </>
  );

  if (!lists) return null;
  return (
    <>
      {lists.flat().length === 0 && (
        <p class="card muted">
          No games yet. <a href={pathTo()}>Choose one to play</a>, and it will be kept here.
        </p>
      )}
      {SECTIONS.map(([status, heading], index) => (
        <GameList
          key={status}
          heading={heading}
          games={lists[index]}
          titles={titles}
          detail={(game) => game.ending?.kind === 'rules' && <FinalScore game={game} />}
          actions={actions}
        />
      ))}
      {lists.some((list) => list.length === limit) && (
        <button type="button" class="button" onClick={() => setLimit(limit + PAGE)}>
          Show older games
        </button>
      )}
      <RivalList finished={lists.flat().filter(({ ending }) => ending)} />
    </>
  );
}

async function importSeat(file: File): Promise<void> {
  const client = await pageClient();
  goTo('table', await client.importSeat(await readFile(file)));
}

async function setNotifying(box: HTMLInputElement): Promise<void> {
  const isWanted = box.checked;
  box.checked = isWanted && (await Notification.requestPermission()) === 'granted';
  prefer({ notifies: box.checked });
  if (isWanted && !box.checked)
    throw new Error('This browser blocks notifications from this page. Allow them in its site settings.');
}

export function MyGames(): VNode {
  const { value, error } = useLoaded(() => Promise.all([pageClient(), loadTitles()]), []);
  if (error) return <Trouble error={error} />;
  return (
    <main class="page medium stack">
      <h1>My games</h1>
      {value && <Sections client={value[0]} titles={value[1]} />}
      <div class="row">
        <a class="button" href={pathTo('replay')}>
          Replay a game from a file
        </a>
        <FileButton label="Take over a seat from a file" onFile={(file) => attempt(() => importSeat(file))} />
      </div>
      {canNotify && (
        <label class="row small">
          <input
            type="checkbox"
            checked={preferences.value.notifies}
            onChange={({ currentTarget }) => attempt(() => setNotifying(currentTarget))}
          />
          Notify me of my move while a page of this app is open
        </label>
      )}
    </main>
  );
}
