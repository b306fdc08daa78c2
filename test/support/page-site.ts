import { AxeBuilder } from '@axe-core/playwright';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './chromium.ts';
import { Player, type TableChoices } from './page.ts';
import { startServer, type TestServer, type TestServerOptions } from './server.ts';

/** A server and a browser for one test file. After each test its players leave, and none may have met an error. */
export function useSite(options: TestServerOptions = {}) {
  const players: Player[] = [];
  const site = {
    server: undefined as unknown as TestServer,
    browser: undefined as unknown as Browser,

    async player(name: string, context?: BrowserContextOptions) {
      const player = await Player.arrive(site.browser, site.server.url, name, context);
      players.push(player);
      return player;
    },

    /** Ann hosts and Ben joins. Resolves once both are playing. */
    async pair(choices?: TableChoices) {
      const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
      const link = await ann.host(choices);
      await ben.join(link);
      await Promise.all([ann.reaches('playing'), ben.reaches('playing')]);
      return { ann, ben, link };
    },

    /** Puts a new server, with a new devnet, at the same address. */
    async restart(changes: TestServerOptions = {}) {
      const { port } = site.server;
      await site.server.stop();
      site.server = await startServer({ ...options, ...changes, port });
    },

    /** Reads the chain itself, past the server. */
    async anvil(method: string, ...params: unknown[]) {
      return Object(await site.server.ask(method, params)).result;
    },

    async balance(address: string) {
      return BigInt(await site.anvil('eth_getBalance', address, 'latest'));
    },
  };

  beforeAll(async () => {
    site.server = await startServer(options);
    site.browser = await launchChromium();
  });
  afterEach(async () => {
    const left = players.splice(0);
    await Promise.all(left.map((player) => player.leave()));
    expect(left.flatMap((player) => player.errors)).toEqual([]);
  });
  afterAll(async () => {
    await site.browser?.close();
    await site.server?.stop();
  });
  return site;
}

/** A theme changes only colours, so one rule is enough. It uses the axe that the first pass left in the page. */
const CONTRAST_IN_OTHER_THEME = `(async ({ dataset }) => {
  const switchTheme = () => {
    dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark';
    for (const change of document.getAnimations()) if (change instanceof CSSTransition) change.finish();
  };
  switchTheme();
  const { violations } = await axe.run({ runOnly: ['color-contrast'], resultTypes: ['violations'] });
  switchTheme();
  return violations;
})(document.documentElement)`;

/** Fails on any serious or critical finding by axe in what the player sees now, in light and in dark. */
export async function expectAccessible({ page }: Player) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  violations.push(...(await page.evaluate<typeof violations>(CONTRAST_IN_OTHER_THEME)));
  const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    grave.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
    ),
  ).toEqual([]);
}
