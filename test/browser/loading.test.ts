import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { playTurns } from '../support/page.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();

test('the front page loads at most 150 kB of compressed script, and a Reversi table 450 kB with no prover', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  const urls = new Set<string>();
  ann.page.on('request', (request) => urls.add(request.url()));
  async function scriptKilobytes() {
    const scripts = [...urls].filter((url) => url.endsWith('.js'));
    const bodies = await Promise.all(scripts.map(async (url) => (await fetch(url)).arrayBuffer()));
    return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
  }
  await ann.visit();
  await ann.page.locator('[data-game=reversi]').waitFor();
  await ann.page.waitForLoadState('networkidle');
  expect(await scriptKilobytes()).toBeLessThanOrEqual(150);

  await ben.join(await ann.host({ pick: { Stake: '1 ETH' } }));
  await playTurns([ann, ben], 2);
  expect(await scriptKilobytes()).toBeLessThanOrEqual(450);
  expect([...urls].filter((url) => /prover|circuits/.test(url))).toEqual([]);
  expect([...urls].filter((url) => url.startsWith('http') && !url.startsWith(site.server.url))).toEqual([]);
});

test('the front page, rule sheets and table form are accessible in light and dark, and choices are remembered', async () => {
  const ann = await site.player('Ann');
  await ann.visit();
  await ann.button('How to play').first().waitFor();
  await expectAccessible(ann);
  await ann.press('Switch to the dark theme');
  await ann.press('Turn sound off');
  await ann.page.reload();
  await ann.button('Turn sound on').waitFor();
  await ann.button('Switch to the light theme').waitFor();
  await ann.button('How to play').first().waitFor();
  await expectAccessible(ann);
  await ann.button('How to play').first().click();
  expect(await ann.page.getByRole('dialog').locator('img').count()).toBeGreaterThan(0);
  await expectAccessible(ann);
  await ann.visit('new/empires');
  await ann.pick('Players', '4');
  await expectAccessible(ann);
});
