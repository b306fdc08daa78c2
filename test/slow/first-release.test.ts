// Version 0.1.0 wrote test/released/v1-staked by `storeGames`. It is never written again, and its keys hold no money.
import { cpSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../authoring/scratch.ts';
import { useSite } from '../support/page-site.ts';
import { finishGames } from '../upgrade/stored-games.ts';

const stored = scratchFolder();
cpSync(join(import.meta.dirname, '../released/v1-staked'), stored, { recursive: true });
// That version's chain goes on from when its journal was last written, which a checkout forgets.
const journal = join(stored, 'devnet/devnet.journal');
const stoppedAt = Number([...readFileSync(journal, 'utf8').matchAll(/"time":(\d+)/g)].at(-1)[1]);
utimesSync(journal, stoppedAt, stoppedAt);
const site = useSite({ data: join(stored, 'devnet') });

test('the staked games of version 0.1.0 are finished and paid, one through its dispute', {
  timeout: 400_000,
}, async () => {
  await finishGames(site.browser, site.server, stored);
  expect(await site.balance(site.server.manifest.adjudicator.address)).toBe(0n);
});
