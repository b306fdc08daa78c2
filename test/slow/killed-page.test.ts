import { expect, test, vi } from 'vitest';
import { findServer } from '../../channel/index.ts';
import { Switchboard } from '../../channel/network/switchboard.ts';
import { decodeMessage } from '../../channel/protocol/messages.ts';
import { playedSteps } from '../../channel/transcript/history.ts';
import { openingsIn } from '../../channel/transcript/openings.ts';
import { findGame } from '../../cli/games/load-game.ts';
import { loadKit } from '../../cli/games/load-kit.ts';
import { clientOn, invited, nodePlatform } from '../client/platform.ts';
import { tabProcesses } from '../support/chromium.ts';
import { proverFor } from '../support/circuit-prover.ts';
import { nextMover, type Player, playTurns } from '../support/page.ts';
import { hidingMove, playUntilProved } from '../support/page-games.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite();

const STAGES = ['signed', 'writing', 'committing', 'stored', 'sent'];
/** After a click: the move with its proof and new secret, then the seal, the reveal and the signature of a throw. */
const WRITES = [1, 2, 3, 4];

/** Runs in the page. It halts at that stage of a seat's write, and says so, so that the test can kill it there. */
function haltAt([fatalWrite, stage]) {
  const halt = () => {
    console.log('halted');
    for (;;);
  };
  const { put } = IDBObjectStore.prototype;
  let writes = 0;
  IDBObjectStore.prototype.put = function (value, key) {
    if (key?.[2] === 'saved' && ++writes === fatalWrite) {
      const { transaction } = this;
      const commit = transaction.commit.bind(transaction);
      if (stage === 'signed') halt();
      if (stage === 'writing') transaction.commit = halt;
      if (stage === 'committing') transaction.commit = () => halt(commit());
      // A capturing listener runs before the page's own, and an ordinary one after it.
      if (stage === 'stored') transaction.addEventListener('complete', halt, { capture: true });
      if (stage === 'sent') transaction.addEventListener('complete', () => setTimeout(halt));
    }
    return put.call(this, value, key);
  };
}

/** Moves, is killed, and opens the table again in a new tab. */
async function dieAndReturn(player: Player, write: number, stage: string, isFirst: boolean) {
  const table = player.page.url();
  expect(await nextMover([player])).toBe(player);
  const { target } = await hidingMove(player);
  await player.page.evaluate(haltAt, [write, stage]);
  const halted = player.page.waitForEvent('console', (message) => message.text() === 'halted');
  // The page may halt before it has confirmed the click.
  player.move(target).catch(() => {});
  await halted;
  const crashed = player.page.waitForEvent('crash');
  for (const id of await tabProcesses(site.browser)) process.kill(id, 'SIGKILL');
  await crashed;
  expect(player.errors).toEqual([]);

  const next = await player.newTab();
  await player.page.close();
  // A dead tab's mark makes the next one wait for it. Once is enough to see that through.
  if (!isFirst)
    await next.page.addInitScript(`localStorage.removeItem('countersign/held/${table.split('/').at(-1)}')`);
  await next.page.goto(table);
  return next;
}

test('a page killed at every stage of every write never signs twice for a turn, and loses no secret', async () => {
  const received = vi.spyOn(Switchboard.prototype, 'receive');
  const prover = await proverFor('zenet');
  const server = await findServer(site.server.url);
  const client = clientOn(
    nodePlatform({ server, manifest: site.server.manifest, loadProver: async () => prover }),
  );
  let ann = await site.player('Ann');
  const table = await invited(client, await ann.host({ game: 'zenet' }));
  await table.accept('Ben', { bot: 1 });
  await playUntilProved([ann]);

  for (const write of WRITES) {
    for (const stage of STAGES)
      ann = await dieAndReturn(ann, write, stage, write === 1 && stage === STAGES[0]);
  }
  await playTurns([ann], 1);
  await ann.press('Resign');
  await ann.answer('Resign');
  await ann.press('Show my hidden moves');

  const kit = await loadKit(findGame('zenet'));
  const [ben] = table.sessions;
  await expect.poll(async () => (await ben.log()).at(-1)?.type, { timeout: 30_000 }).toBe('note');
  const log = await ben.log();
  const hiding = playedSteps(kit.game, log)
    .map(({ played }) => played.after)
    .filter(({ state }) => state.hiddenCount[0] > 0);
  expect(hiding.length).toBeGreaterThan(0);
  const openingOf = openingsIn(kit, log);
  expect(hiding.filter((position) => openingOf(position, 0) === undefined)).toEqual([]);

  const said = new Map();
  for (const [bytes] of received.mock.calls) {
    const { type, seat, epoch, turn, signature } = decodeMessage(bytes.subarray(1));
    if (seat !== 0 || (type !== 'input' && type !== 'signature')) continue;
    const about = `${type} ${epoch} ${turn}`;
    said.set(about, new Set([...(said.get(about) ?? []), signature.join()]));
  }
  expect(said.size).toBeGreaterThan(WRITES.length * STAGES.length);
  expect([...said].filter(([, signatures]) => signatures.size > 1)).toEqual([]);
}, 400_000);

/** Runs in the page. Another database of the same origin takes all the room that there is. */
async function fillStorage() {
  const opening = indexedDB.open('ballast');
  opening.onupgradeneeded = () => opening.result.createObjectStore('rows', { autoIncrement: true });
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const fits = (size) =>
    new Promise((resolve) => {
      const transaction = opening.result.transaction('rows', 'readwrite');
      transaction.objectStore('rows').add(crypto.getRandomValues(new Uint8Array(size)));
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  for (let size = 32_768; size >= 8; size /= 8) for (let rows = 0; rows < 200 && (await fits(size)); rows++);
  opening.result.close();
}

test('when storage fills up midgame nothing is signed, the page says why, and play goes on once there is room', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  await ben.visit();
  const devtools = await ben.page.context().newCDPSession(ben.page);
  const origin = new URL(site.server.url).origin;
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1_000_000 });
  await ben.join(await ann.host({ pick: { Stake: '1 ETH' } }));
  await playTurns([ann, ben], 2);
  await ben.page.evaluate(fillStorage);

  await nextMover([ann]);
  await ann.move();
  await ben.sees('Storage is full, so nothing more is signed');
  // Ann sends her move again every second, and each time Ben must hold back his signature.
  await ann.page.waitForTimeout(2500);
  await ann.sees('Waiting for Ben to sign');
  expect(await ann.turn()).toBe(2);

  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await ann.reachesTurn(3);
  await playTurns([ann, ben], 2);
  expect(await ben.turn()).toBe(5);
});
