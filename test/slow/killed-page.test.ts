import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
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
import { expectMover, PATIENCE, type Player, takeTurn } from '../support/page.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite();
let prover;
beforeAll(async () => {
  prover = await proverFor('zenet');
});

const STAGES = ['signed', 'writing', 'committing', 'stored', 'sent'];
/** From a click on: the move with its proof and new secret, and then what it takes to co-sign it and the next throw. */
const WRITES = [1, 2, 3, 4];

/** Runs in the page. It plays on up to that stage of a seat's write, says so, and halts there to be killed. */
function playUntilHalted([fatalWrite, stage]) {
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
  // Messages that arrive together share a write, so the fatal one may belong to the move after this.
  setInterval(() => document.querySelector<HTMLElement>('[data-legal]')?.click(), 20);
}

/** Moves, is killed, and opens the table again in a new tab. */
async function dieAndReturn(player: Player, write: number, stage: string, isFirst: boolean) {
  const table = player.page.url();
  await expectMover([player]);
  await Promise.all([
    player.page.waitForEvent('console', (message) => message.text() === 'halted'),
    player.page.evaluate(playUntilHalted, [write, stage]),
  ]);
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

// Each write has a game of its own: its stages take some six moves, and nobody finishes in fewer than 13.
test.each(WRITES)(
  'a page killed at every stage of write %i never signs twice for a turn, and loses no secret',
  { timeout: 200_000 },
  async (write) => {
    const received = vi.spyOn(Switchboard.prototype, 'receive');
    onTestFinished(() => received.mockRestore());
    const server = await findServer(site.server.url);
    const client = clientOn(
      nodePlatform({ server, manifest: site.server.manifest, loadProver: async () => prover }),
    );
    let ann = await site.player('Ann');
    const table = await invited(client, await ann.host({ game: 'zenet' }));
    await table.accept('Ben', { bot: 1 });

    for (const stage of STAGES)
      ann = await dieAndReturn(ann, write, stage, write === 1 && stage === STAGES[0]);
    await takeTurn(await expectMover([ann]));
    await ann.press('Resign');
    await ann.answer('Resign');
    await ann.press('Show my hidden moves');

    const kit = await loadKit(findGame('zenet'));
    const [ben] = table.sessions;
    await expect.poll(async () => (await ben.log()).at(-1)?.type, PATIENCE).toBe('note');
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
    expect(said.size).toBeGreaterThan(STAGES.length);
    expect([...said].filter(([, signatures]) => signatures.size > 1)).toEqual([]);
  },
);
