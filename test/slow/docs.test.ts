import { preview } from 'vite';
import { expect, it } from 'vitest';
import { scratchFolder } from '../authoring/scratch.ts';
import { launchChromium } from '../support/chromium.ts';
import { runDocPage } from '../support/doc-page.ts';

const TEN_MINUTES = 600_000;

it.concurrent.each(['tutorial.md', 'api.md', 'rules-subset.md', 'hidden-state.md', 'circuits.md'])(
  'runs the code of %s',
  async (page) => {
    expect(await runDocPage(page, scratchFolder())).toBeGreaterThan(0);
  },
  TEN_MINUTES,
);

it.concurrent(
  'runs the code of games.md, and plays a whole game in the page that it builds',
  async () => {
    const root = scratchFolder();
    await runDocPage('games.md', root);
    const server = await preview({
      root,
      configFile: false,
      logLevel: 'silent',
      preview: { port: 0, host: '127.0.0.1' },
    });
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.goto(server.resolvedUrls?.local[0] as string);
      const [legal, over] = [page.locator('[data-legal]'), page.getByText(/won$|^A draw$/)];
      for (await legal.first().waitFor(); !(await over.isVisible()); await legal.or(over).first().waitFor()) {
        await legal
          .first()
          .click({ timeout: 2000 })
          .catch(() => {});
      }
      expect(await page.locator('.general-squares .general-disc').count()).toBeGreaterThanOrEqual(5);
    } finally {
      await browser.close();
      await server.close();
    }
  },
  TEN_MINUTES,
);
