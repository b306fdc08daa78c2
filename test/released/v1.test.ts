// The files in v1/ were written by the first release, and are never written again. Their keys hold no money.
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { fileStore } from '../../channel/node.ts';
import { clientOn, nodePlatform, playTurns, underWay } from '../client/platform.ts';
import { runCommand } from '../support/command.ts';
import { playTurns as clickTurns } from '../support/page.ts';
import { useSite } from '../support/page-site.ts';

const stored = mkdtempSync(join(tmpdir(), 'countersign-released-'));
cpSync(join(import.meta.dirname, 'v1'), stored, { recursive: true });
afterAll(() => rmSync(stored, { recursive: true }));
const site = useSite({ data: join(stored, 'devnet') });
const readJson = (name) => JSON.parse(readFileSync(join(stored, name), 'utf8'));

test('running games still find their contracts in this build', () => {
  const { adjudicator, editions } = site.server.manifest;
  const released = readJson('contracts.json');
  expect(adjudicator.address).toBe(released.adjudicator);
  const remedy = 'A released edition is no longer kept. Run: git checkout main -- "games/*/editions/*"';
  expect(
    editions.map(({ game, referee }) => [game, referee.address]),
    remedy,
  ).toEqual(expect.arrayContaining(Object.entries(released.referees)));
});

test.each([
  ['reversi', 10, 0],
  ['zenet', 41, 1],
  ['empires', 10, 0],
])('a transcript of %s verifies against the stored devnet', async (game, turns, winner) => {
  const verified = await runCommand([
    'verify',
    join(stored, `${game}.cbor`),
    '--rpc',
    site.server.rpc,
    '--json',
  ]);
  expect(verified.records()).toEqual([{ valid: true, turns, winners: [winner], unattested: 0 }]);
});

test('a transcript that names no referee and no keys verifies', async () => {
  const verified = await runCommand([
    'verify',
    join(import.meta.dirname, 'v1-staked/no-chain.cbor'),
    '--json',
  ]);
  expect(verified.records()).toEqual([{ valid: true, turns: 10, winners: [0], unattested: 0 }]);
});

test('a game in a folder plays on', async () => {
  const client = clientOn(nodePlatform({ store: fileStore(join(stored, 'games')) }));
  const [{ id }] = await client.list();
  const table = await client.reopen(id, { takeOver: true });
  await underWay(table);
  await playTurns([table], 1);
  expect(table.sessions.map(({ view }) => view.turn)).toEqual([6, 6]);
});

test("a game in a browser's storage plays on", async () => {
  const kept = readJson('browser.json');
  const player = await site.player('Host', {
    storageState: { cookies: [], origins: [{ ...kept, origin: new URL(site.server.url).origin }] },
  });
  await player.visit(`table/${kept.indexedDB[0].stores[0].records[0].key[0]}`);
  await player.reachesTurn(5);
  expect(await player.scores()).toEqual([6, 3]);
  await clickTurns([player], 1);
});
