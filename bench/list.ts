import type { Player } from '../test/support/page.ts';
import { FLAT, type Measurement, medians } from './benchmark.ts';
import { HOT_SEAT, playShortGame } from './pages/short-game.ts';
import { type Site, timeReload, withSite } from './pages/site.ts';

/** Runs in a page: copies the one stored game, with all its rows, under other ids. */
async function copyGame(copies: number): Promise<void> {
  const result = <Value>(request: IDBRequest<Value>): Promise<Value> =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await result(indexedDB.open('countersign'));
  const transaction = database.transaction(['data', 'list'], 'readwrite');
  const [data, list] = ['data', 'list'].map((name) => transaction.objectStore(name));
  const [keys, rows, [summary]] = await Promise.all([
    result(data.getAllKeys()) as Promise<IDBValidKey[][]>,
    result(data.getAll()),
    result(list.getAll()),
  ]);
  for (let copy = 0; copy < copies; copy++) {
    const id = `${summary.id}${copy}`;
    list.put({ ...summary, id });
    for (const [index, key] of keys.entries()) data.put(rows[index], key.with(0, id));
  }
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  database.close();
}

async function withGames({ arriveWithDisk }: Site, games: number): Promise<Player> {
  const player = await arriveWithDisk('Ann');
  await player.setTable(HOT_SEAT);
  await player.page.evaluate(playShortGame);
  await player.press('My games');
  await player.page.getByRole('region', { name: 'Finished' }).waitFor();
  await player.page.evaluate(copyGame, games - 1);
  return player;
}

/** Loading "My games" with many stored games and with few, in turns. */
export function measure(): Promise<Measurement> {
  return withSite(async (site) => {
    const [few, many] = [await withGames(site, 10), await withGames(site, 1000)];
    const fields = await medians({ rounds: 15, warmUp: 2, seconds: 8 }, async () => ({
      fewMs: await timeReload(few.page, '.game-list li'),
      manyMs: await timeReload(many.page, '.game-list li'),
    }));
    return {
      fields,
      figures: [
        {
          label: 'Loading the list with 1,000 games',
          value: fields.manyMs,
          unit: 'ms',
          samples: fields.samples,
        },
        { label: 'The same, against 10 games', value: fields.manyMs / fields.fewMs, unit: '×', atMost: FLAT },
      ],
    };
  });
}
