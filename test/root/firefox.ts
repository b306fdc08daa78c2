import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import type { Host } from './host.ts';

const PATIENCE = { timeout: 60_000, interval: 25 };
const NAME_FIELD = 'input[autocomplete=nickname]';
/** Firefox reports a socket that fails as an error, as when the server stops at the end of a test. */
const SOCKET_FAILURE = /^(Firefox can’t establish a connection to the server at|The connection to) ws:/;

/**
 * Firefox's remote control listens for new workers, and while it does, `new Worker` in a worker hangs a few times in a
 * hundred. The prover starts its threads in that way. Without the listener, Firefox starts them as it does for a player.
 */
async function stopWatchingWorkers({ connection }: Browser) {
  const { result } = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const actor = 'chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs';
  const outcome = await connection.send('script.evaluate', {
    target: { context: result.contexts[0].context },
    expression: `ChromeUtils.importESModule('${actor}').unregisterWebDriverWorkerListenerActor()`,
    awaitPromise: false,
  });
  expect(outcome.result).toMatchObject({ type: 'success' });
}

/** One person at Firefox, which Playwright drives only in a build of its own. Its methods are `Player`'s. */
export class FirefoxPlayer {
  private constructor(
    readonly page: Page,
    readonly name: string,
  ) {}

  /** Firefox closes after the test, which fails if the page met an uncaught error. */
  static async arrive(host: Host, name: string) {
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: host.launcherOf('firefox-esr'),
      args: ['--remote-allow-system-access'],
      debuggingPort: await host.openDoor(),
      defaultViewport: { width: 1280, height: 800 },
      extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 },
      timeout: 120_000,
    });
    const errors: unknown[] = [];
    onTestFinished(async () => {
      await browser.close();
      expect(errors).toEqual([]);
    }, 60_000);
    await stopWatchingWorkers(browser);
    const [page] = await browser.pages();
    page.on('pageerror', (error) => SOCKET_FAILURE.test(error.message) || errors.push(error));
    return new FirefoxPlayer(page, name);
  }

  async join(link: string) {
    await this.page.goto(link);
    await this.accept();
  }

  /** Opens an invitation in the copy of the page at `url`, and returns the reply. */
  async replyTo(invitation: string, url: string) {
    await this.page.goto(`${url}#/open`);
    await this.page.locator('textarea').fill(invitation);
    await this.page.locator('button[type=submit]').click();
    await this.page.waitForSelector('[aria-label=Reply]');
    return this.page.$eval('input[aria-label=Reply]', ({ value }) => value);
  }

  async accept() {
    await this.page.locator(NAME_FIELD).fill(this.name);
    // Puppeteer clicks where the button was, and a rival's record may move it in between.
    await this.page.focus(NAME_FIELD);
    await this.page.keyboard.press('Enter');
  }

  sees(text: string) {
    return expect.poll(() => this.page.evaluate(() => document.body.textContent), PATIENCE).toContain(text);
  }

  turn() {
    return this.page.evaluate(() => Number(document.querySelector<HTMLElement>('[data-turn]')?.dataset.turn));
  }

  reachesTurn(turn: number) {
    return expect.poll(() => this.turn(), PATIENCE).toBeGreaterThanOrEqual(turn);
  }

  move(target?: string) {
    return this.page.click(target ? `[data-target="${target}"]` : '[data-legal]');
  }
}
