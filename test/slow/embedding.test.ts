import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { scratchFolder } from '../authoring/scratch.ts';
import { linkPackage, typeCheck } from '../support/doc-page.ts';
import { giveOrders, proofsIn } from '../support/page-games.ts';
import { BOARD_PAGE, openProject } from '../support/project-page.ts';

function project(files) {
  const root = scratchFolder(files);
  linkPackage(root);
  return root;
}

test('a client’s sessions are typed by the game, and still fit where any game’s is asked for', async () => {
  const root = project({
    'typed.ts': `
      import { createClient, localTable, type Platform, showSession, type Table } from 'countersign/channel';
      import reversi from 'countersign/games/reversi';
      import zenet from 'countersign/games/zenet';
      import secrets from 'countersign/games/zenet/secrets';
      declare const platform: Platform;
      const plan = { game: 'reversi', seats: ['me', 1], name: 'Ann' } as const;

      const table = await createClient({ ...platform, loadKit: async () => ({ game: reversi }) }).host(plan);
      const [session] = table.sessions;
      await session.play({ square: 3 });
      // @ts-expect-error
      await session.play({ nonsense: true });
      const state: ReturnType<typeof reversi.setup> = session.view.position.state;
      // @ts-expect-error
      session.on('change', ({ position }) => position.state.nonsense);
      const anyTable: Table = table;
      await showSession(session, undefined as never);

      const [hiding] = (await localTable({ game: zenet, secrets })).sessions;
      await hiding.play(undefined as unknown as Parameters<typeof secrets.conceal>[1]);
      // @ts-expect-error
      await hiding.play(undefined as unknown as Parameters<typeof zenet.check>[2]);

      await (await createClient(platform).host(plan)).sessions[0].play({ anything: true });`,
  });
  await typeCheck(root, 'typed.ts');
});

test('the general view follows the guide’s hints, and is a square board in a page with no styles', async () => {
  const root = project({
    'index.html': BOARD_PAGE,
    'page.ts': `import { playIn } from 'countersign/embed';
      import guide from './chess/guide.ts';
      import game from './chess/rules.ts';
      await playIn(board, { game, guide });`,
  });
  cpSync('examples/chess', join(root, 'chess'), {
    recursive: true,
    filter: (path) => !path.endsWith('build'),
  });
  const page = await openProject(root);
  const [a1, h8] = await Promise.all(
    ['a1', 'h8'].map((name) => page.locator(`[data-target=${name}]`).boundingBox()),
  );
  expect(h8.x - a1.x).toBeGreaterThan(200);
  expect(a1.y - h8.y).toBeCloseTo(h8.x - a1.x, -1);
});

test('a game with circuits is played in a page of one’s own, with real proofs', async () => {
  const root = project({ 'index.html': BOARD_PAGE });
  cpSync(join(PACKAGE_ROOT, 'build/games/empires/circuits'), join(root, 'public/circuits/empires'), {
    recursive: true,
  });
  writeFileSync(
    join(root, 'page.ts'),
    `import { playIn } from 'countersign/embed';
    import game from 'countersign/games/empires';
    import bot from 'countersign/games/empires/bot';
    import guide from 'countersign/games/empires/guide';
    import secrets from 'countersign/games/empires/secrets';
    import view from 'countersign/games/empires/view';
    import { loadBrowserProver } from 'countersign/prover';
    const prover = await loadBrowserProver(game);
    const onMessage = (text) => { document.title = text; };
    window.embedded = await playIn(board, { game, secrets, bot, guide, view, prover, options: { rounds: 1 }, onMessage });`,
  );
  const page = await openProject(root);
  await giveOrders({ page, legal: page.locator('[data-legal]') }, 0);
  await expect.poll(() => page.title(), { timeout: 60_000 }).toMatch(/won$|^A draw$/);
  const log = await page.evaluate('embedded.table.sessions[0].log()');
  expect(proofsIn(log)).toBeGreaterThan(0);
  await page.evaluate('embedded.close()');
  expect(await page.locator('#board *').count()).toBe(0);
}, 240_000);
