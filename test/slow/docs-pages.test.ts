import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../cli/server/start-server.ts';
import { scratchFolder } from '../authoring/scratch.ts';
import { launchChromium } from '../support/chromium.ts';
import { runDocPage, typeCheck } from '../support/doc-page.ts';

const INDEX = '<div id="board" style="height: 30rem"></div><script type="module" src="./page.ts"></script>';

async function serveProject(root: string, proxy = {}) {
  writeFileSync(join(root, 'index.html'), INDEX);
  const settings = { root, configFile: false, logLevel: 'silent' } as const;
  await build(settings);
  const server = await preview({ ...settings, preview: { port: 0, host: '127.0.0.1', proxy } });
  const browser = await launchChromium();
  onTestFinished(() => browser.close().then(() => server.close()));
  return async (url = server.resolvedUrls.local[0]) => {
    const page = await browser.newPage();
    await page.goto(url);
    return page;
  };
}

test('runs the code of entry-points.md', async () => {
  expect(await runDocPage('entry-points.md', scratchFolder())).toBeGreaterThan(0);
});

test('two browsers play by link in the page of api.md', async () => {
  const root = scratchFolder();
  await runDocPage('api.md', root);
  const relay = await startServer({ port: 0 });
  onTestFinished(relay.stop);
  const open = await serveProject(root, {
    '^/(config.json|relay)': { target: relay.url, ws: true, changeOrigin: false },
  });
  const host = await open();
  await host.getByText(/#\w+/).waitFor();
  const guest = await open((await host.locator('body').innerText()).trim());
  for (const page of [host, guest]) await page.locator('[data-legal]').first().click();
  await expect.poll(() => host.locator('.general-squares .general-disc').count()).toBe(2);
}, 300_000);

test('both views of views.md take a move and show the answer', async () => {
  const root = scratchFolder();
  await runDocPage('views.md', root);
  writeFileSync(
    join(root, 'page.ts'),
    `import { playIn } from 'countersign/embed';
    import game from './noughts/rules.ts';
    import view from './noughts/view.ts';
    await playIn(board, { game, view });`,
  );
  const canvas = await (await serveProject(root))();
  await canvas.locator('[data-legal]').first().click();
  await expect.poll(() => canvas.locator('[data-legal]').count(), { timeout: 20_000 }).toBe(7);
  const [, plain] = /```ts file=\S+\n(.*?)```/s.exec(readFileSync('docs/views.md', 'utf8'));
  writeFileSync(join(root, 'noughts/view.ts'), plain);
  await typeCheck(root, 'noughts/view.ts');
  const page = await (await serveProject(root))();
  await page.getByText('·').first().click();
  await page.getByRole('button', { name: 'O' }).waitFor();
  expect(await page.getByText('·').count()).toBe(7);
}, 300_000);

test('the manifest of editions.md reopens a game after its rules have changed', async () => {
  const root = scratchFolder();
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
  const page = await (await serveProject(root))();
  await expect.poll(() => page.title(), { timeout: 20_000 }).toBe('noughts/taken');
  const rules = join(root, 'noughts/rules.ts');
  writeFileSync(rules, readFileSync(rules, 'utf8').replace("'taken'", "'occupied'"));
  for (const command of ['release', 'build'])
    execFileSync(join(root, 'node_modules/.bin/countersign'), [command, 'noughts'], { cwd: root });
  await build({ root, configFile: false, logLevel: 'silent' });
  await page.reload();
  await expect.poll(() => page.title(), { timeout: 20_000 }).toBe('noughts/taken');
  expect(await page.evaluate('earlier')).toBe(1);
}, 300_000);
