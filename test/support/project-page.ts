import { build, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { launchChromium } from './chromium.ts';

/** An `index.html` that gives `page.ts` an element to draw in. */
export const BOARD_PAGE =
  '<div id="board" style="height: 40rem"></div><script type="module" src="./page.ts"></script>';

export const buildProject = (root: string) => build({ root, configFile: false, logLevel: 'silent' });

/**
 * Serves a developer's built project until the test ends, which fails if a page met an uncaught error.
 * Returns the function that opens it in a new profile.
 */
export async function serveProject(root: string, proxy = {}) {
  const server = await preview({
    root,
    configFile: false,
    logLevel: 'silent',
    preview: { port: 0, host: '127.0.0.1', proxy },
  });
  const browser = await launchChromium();
  const errors: unknown[] = [];
  onTestFinished(async () => {
    await browser.close();
    await server.close();
    expect(errors).toEqual([]);
  });
  return async (url = server.resolvedUrls.local[0]) => {
    const page = await browser.newPage({ reducedMotion: 'reduce' });
    page.on('pageerror', (error) => errors.push(error.stack));
    await page.goto(url);
    return page;
  };
}

export async function openProject(root: string) {
  await buildProject(root);
  return (await serveProject(root))();
}
