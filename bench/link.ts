import { setTimeout as sleep } from 'node:timers/promises';
import type { Player } from '../test/support/page.ts';
import { type Measurement, medians } from './benchmark.ts';
import { startBareSite } from './pages/bare-site.ts';
import { buttonNamed, randomTarget, select, shownTurn, until } from './pages/in-page.ts';
import { withSite } from './pages/site.ts';

declare const firstMove: Promise<number>;

/** Time for a new profile's processes to start, and for the host to send the link. */
const SETTLE_MS = 500;

/** Runs in both pages, and does at once what a person would. Gives the time of the first co-signed move. */
async function hurry(): Promise<number> {
  const [never, quietly] = [60_000, (): void => {}];
  for (const find of [() => buttonNamed('Accept and play'), randomTarget])
    until(find, never).then((target) => shownTurn() >= 1 || target.click(), quietly);
  await until(() => shownTurn() >= 1 && select('[data-target]'));
  return performance.now();
}

async function timeLink(host: Player, guest: Player): Promise<number> {
  const link = await host.host();
  await sleep(SETTLE_MS);
  await guest.page.addInitScript(`globalThis.firstMove = Promise.resolve().then(${hurry})`);
  const [, ms] = await Promise.all([
    host.page.evaluate(hurry),
    guest.page.goto(link, { waitUntil: 'commit' }).then(() => guest.page.evaluate(() => firstMove)),
  ]);
  return ms;
}

/** A guest who has never seen the site opens a link, in turns with one who opens a bare simple-peer page. */
export function measure(): Promise<Measurement> {
  return withSite(async ({ arrive }) => {
    const bare = await startBareSite();
    async function betweenNewcomers(time: (host: Player, guest: Player) => Promise<number>): Promise<number> {
      const players = await Promise.all([arrive('Ann'), arrive('Ben')]);
      await sleep(SETTLE_MS);
      return time(players[0], players[1]).finally(() => Promise.all(players.map((player) => player.leave())));
    }
    const fields = await medians({ rounds: 5, seconds: 25 }, async () => ({
      firstMoveMs: await betweenNewcomers(timeLink),
      bareMs: await betweenNewcomers((host, guest) => bare.connect([host.page, guest.page])),
    })).finally(bare.stop);
    const ratio = fields.firstMoveMs / fields.bareMs;
    return {
      fields,
      figures: [
        {
          label: 'Opening a link to the first co-signed move (store in memory)',
          value: fields.firstMoveMs,
          unit: 'ms',
          samples: fields.samples,
        },
        { label: 'The same, against a bare simple-peer page', value: ratio, unit: '×', atMost: 5 },
      ],
    };
  });
}
