import { parseEther } from 'viem';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { PHONE, Player } from '../support/page.ts';
import { expectAccessible } from '../support/page-site.ts';
import { startPublicChain } from '../support/public-chain.ts';

const [world, browser] = await Promise.all([startPublicChain({ pages: true }), launchChromium()]);
afterAll(() => browser.close().then(world.stop));

async function arrive(name: string, options = {}) {
  const player = await Player.arrive(browser, world.server.url, name, options);
  onTestFinished(() => player.leave().then(() => expect(player.errors).toEqual([])));
  return player;
}

test('host and guest see what a dispute could cost, and what would not cover it', async () => {
  const [ann, ben] = [await arrive('Ann'), await arrive('Ben', PHONE)];
  await world.setBalance(await ann.address(), parseEther('50'));
  const warning = (player: Player) => player.page.getByRole('status').filter({ hasText: 'in fees' });

  await ann.visit('new/empires');
  await ann.pick('Stake', '1 ETH');
  expect(await warning(ann).innerText()).toMatch(/could cost you about 0\.\d+ ETH in fees\.$/);
  await ann.page.getByLabel('Rounds').fill('');
  await warning(ann).waitFor({ state: 'detached' });
  await ann.page.getByLabel('Rounds').fill('30');
  await ben.page.goto(
    await ann.host({ game: 'empires', pick: { Stake: 'Other' }, fill: { 'Stake in ETH': '0.001' } }),
  );
  expect(await warning(ben).innerText()).toMatch(/more than the pot of 0\.002 ETH.*wallet holds 0 ETH/s);
  const [shown, accept] = [
    await warning(ben).boundingBox(),
    await ben.button('Accept and play').boundingBox(),
  ];
  expect(shown.y + shown.height).toBeLessThan(accept.y);
  await expectAccessible(ben);
});

test('two tabs of one wallet take turns, so that neither sends a transaction in vain', async () => {
  const first = await arrive('Ann');
  await world.setBalance(await first.address(), parseEther('5'));
  const tabs = [first, await first.newTab()];
  const friend = `0x${'79'.repeat(20)}` as const;
  await world.provider.mine();
  await world.provider.stall();
  for (const [index, tab] of tabs.entries()) {
    await tab.visit('wallet');
    await tab.page.getByText('Send money out').click();
    await tab.page.getByLabel('To address').fill(friend);
    await tab.page.getByLabel('Amount in ETH').fill(`${index + 1}`);
    await tab.press('Send');
  }
  const waiting = () => first.page.evaluate(async () => (await navigator.locks.query()).pending.length);
  await expect.poll(waiting, { timeout: 15_000 }).toBe(1);
  world.provider.catchUp();
  await Promise.all(tabs.map((tab) => tab.sees('Sent')));
  expect(await world.balance(friend)).toBe(parseEther('3'));
  expect(world.provider.requests.filter(({ method }) => method === 'eth_sendRawTransaction')).toHaveLength(2);
});
