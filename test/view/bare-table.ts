import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { PAGE_POLICY } from '../../cli/server/content-security-policy.ts';
import { launchChromium } from '../support/chromium.ts';

/** Builds `page/` around a script, and serves it to Chromium under the product's Content-Security-Policy. */
export async function startBareTable(script = join(import.meta.dirname, 'page/main.ts')) {
  const outDir = mkdtempSync(join(tmpdir(), 'countersign-views-'));
  const config = {
    root: join(import.meta.dirname, 'page'),
    resolve: { alias: { './main.ts': script } },
    configFile: false,
    logLevel: 'error',
    build: { outDir },
  };
  await build(config);
  const headers = { 'content-security-policy': PAGE_POLICY };
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, headers } });
  const browser = await launchChromium();
  const problems = [];

  async function open(table, { before, ...device } = {}) {
    const context = await browser.newContext({ viewport: { width: 940, height: 720 }, ...device });
    const page = await context.newPage();
    page.on('pageerror', (error) => problems.push(error.stack));
    page.on('console', (message) => {
      if (message.type() === 'error' && !message.location().url.endsWith('favicon.ico'))
        problems.push(message.text());
    });
    if (before) await page.addInitScript(before);
    await page.goto(server.resolvedUrls.local[0]);
    await page.evaluate((given) => window.openTable(given), table);
    return page;
  }

  async function stop() {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  }

  const closePages = () => Promise.all(browser.contexts().map((context) => context.close()));
  return { open, closePages, stop, problems };
}
