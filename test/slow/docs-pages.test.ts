import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../cli/server/start-server.ts';
import { scratchFolder } from '../authoring/scratch.ts';
import { runDocPage, typeCheck } from '../support/doc-page.ts';
import { PATIENCE } from '../support/page.ts';
import { BOARD_PAGE, buildProject, openProject, serveProject } from '../support/project-page.ts';

const newProject = () => scratchFolder({ 'index.html': BOARD_PAGE });

test('a whole game is played in the page that games.md builds', async () => {
  const root = scratchFolder();
  await runDocPage('games.md', root);
  const page = await (await serveProject(root))();
  const [legal, over] = [page.locator('[data-legal]'), page.getByText(/won$|^A draw$/)];
  for (await legal.first().waitFor(); !(await over.isVisible()); await legal.or(over).first().waitFor())
    await legal.evaluateAll((places: HTMLElement[]) => places[0]?.click());
  expect(await page.locator('.general-squares .general-disc').count()).toBeGreaterThanOrEqual(5);
}, 300_000);

test('two browsers play by link in the page of api.md', async () => {
  const root = newProject();
  await runDocPage('api.md', root);
  const relay = await startServer({ port: 0 });
  onTestFinished(relay.stop);
  await buildProject(root);
  const open = await serveProject(root, {
    '^/(config.json|relay)': { target: relay.url, ws: true, changeOrigin: false },
  });
  const host = await open();
  await host.getByText(/#\w+/).waitFor();
  const guest = await open((await host.locator('body').innerText()).trim());
  for (const page of [host, guest]) await page.locator('[data-legal]').first().click();
  await expect.poll(() => host.locator('.general-squares .general-disc').count(), PATIENCE).toBe(2);
}, 300_000);

test('both views of views.md take a move and show the answer', async () => {
  const root = newProject();
  await runDocPage('views.md', root);
  writeFileSync(
    join(root, 'page.ts'),
    `import { playIn } from 'countersign/embed';
    import game from './noughts/rules.ts';
    import view from './noughts/view.ts';
    await playIn(board, { game, view });`,
  );
  const canvas = await openProject(root);
  await canvas.locator('[data-legal]').first().click();
  await expect.poll(() => canvas.locator('[data-legal]').count(), PATIENCE).toBe(7);
  const [, plain] = /```ts file=\S+\n(.*?)```/s.exec(readFileSync('docs/views.md', 'utf8'));
  writeFileSync(join(root, 'noughts/view.ts'), plain);
  await typeCheck(root, 'noughts/view.ts');
  const page = await openProject(root);
  await page.getByText('·').first().click();
  await page.getByRole('button', { name: 'O' }).waitFor();
  expect(await page.getByText('·').count()).toBe(7);
}, 300_000);

test('the manifest of editions.md reopens a game after its rules have changed', async () => {
  const root = newProject();
  await runDocPage('editions.md', root);
  writeFileSync(
    join(root, 'page.ts'),
    `import { createClient, openBrowserStore, webEd25519 } from 'countersign/channel';
    import { manifest } from './manifest.ts';
    import game from './noughts/rules.ts';
    window.earlier = manifest.editions.length;
    const client = createClient({ manifest, store: await openBrowserStore(), ed25519: await webEd25519(), WebSocket,
      loadKit: async () => ({ game }), chooseForBot: () => ({ row: 2, column: 2 }) });
    const [stored] = await client.list();
    const table = await (stored ? client.reopen(stored.id) : client.host({ game: game.name, seats: ['me', 1], name: 'Ann' }));
    await table.until(({ phase }) => phase === 'playing');
    const [me] = table.sessions;
    await me.until(({ canChoose }) => canChoose);
    await me.play({ row: 0, column: stored ? 1 : 0 });
    await me.until(({ turn }) => turn === (stored ? 4 : 2));
    document.title = await me.play({ row: 0, column: 0 }).catch(({ reason }) => reason);`,
  );
  const page = await openProject(root);
  await expect.poll(() => page.title(), PATIENCE).toBe('noughts/taken');
  const rules = join(root, 'noughts/rules.ts');
  writeFileSync(rules, readFileSync(rules, 'utf8').replace("'taken'", "'occupied'"));
  for (const command of ['release', 'build'])
    execFileSync(join(root, 'node_modules/.bin/countersign'), [command, 'noughts'], { cwd: root });
  await buildProject(root);
  await page.reload();
  await expect.poll(() => page.title(), PATIENCE).toBe('noughts/taken');
  expect(await page.evaluate('earlier')).toBe(1);
}, 300_000);
