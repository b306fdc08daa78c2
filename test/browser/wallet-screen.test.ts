import { parseEther, zeroAddress } from 'viem';
import { expect, test } from 'vitest';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();
const friend = `0x${'78'.repeat(20)}`;
const WARNING = 'won’t promise to keep';
const answersPersist = (isKept: boolean) =>
  `globalThis.asked = 0; navigator.storage.persist = async () => { asked++; return ${isKept}; };`;

test('a transfer that is refused says why, keeps what was typed, and sends nothing', async () => {
  const ann = await site.player('Ann');
  const address = await ann.address();
  await site.server.fund(address, parseEther('2'));
  await ann.page.getByText('Send money out').click();
  const fields = [ann.page.getByLabel('To address'), ann.page.getByLabel('Amount in ETH')];
  const typed = () => Promise.all(fields.map((field) => field.inputValue()));
  async function send(...texts: string[]) {
    for (const [index, field] of fields.entries()) await field.fill(texts[index]);
    await ann.press('Send');
  }
  for (const [to, amount, reason] of [
    [friend, '500', 'The wallet holds 2 ETH'],
    [zeroAddress, '1', 'zero address'],
    [friend.slice(0, -1), '1', 'cut short or mistyped'],
    [friend, '1,000', 'could mean 1 or 1000'],
    [friend, '0', 'above zero'],
  ]) {
    await send(to, amount);
    await ann.sees(reason);
    expect(await typed()).toEqual([to, amount]);
  }
  await expectAccessible(ann);
  expect(await site.balance(address)).toBe(parseEther('2'));
  await send(friend, '0,5');
  await ann.sees('Sent 0.5 ETH.');
  expect([await site.balance(friend), await typed()]).toEqual([parseEther('0.5'), ['', '']]);
});

test('a stake may be typed as ".5", and "1,000" is refused with a reason', async () => {
  const ann = await site.player('Ann');
  await ann.setTable({ pick: { Stake: 'Other' }, fill: { 'Stake in ETH': '1,000' } });
  const field = ann.page.getByLabel('Stake in ETH');
  expect(await field.evaluate((input: HTMLInputElement) => input.validationMessage)).toContain('1 or 1000');
  await field.fill('.5');
  await ann.press('Create link');
  await ann.sees('for a pot of 1 ETH');
});

test('storage is asked to persist before a stake, and a refusal brings a backup that restores the money', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  await ann.page.addInitScript(answersPersist(true));
  await ben.page.addInitScript(answersPersist(false));
  await ann.visit('new/reversi');
  await ann.pick('Stake', 'None');
  expect(await ann.page.evaluate('asked')).toBe(0);
  await ann.pick('Stake', '1 ETH');
  await ann.page.waitForFunction(() => globalThis.asked === 1);
  await ann.page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await ann.page.getByText(WARNING).count()).toBe(0);

  await ben.page.goto(await ann.host());
  await ben.sees(WARNING);
  expect(await ben.page.getByText('in fees').count()).toBe(0);
  await expectAccessible(ben);
  const backup = await ben.download(() => ben.press('Back up the wallet'));
  await site.server.fund(await ben.address(), parseEther('3'));

  const address = await ann.address();
  await ann.page.getByText('Back up or restore').click();
  const file = ann.page.getByLabel('Restore a backup');
  await file.setInputFiles({ ...backup, buffer: Buffer.from('Some other file') });
  await ann.sees('no backup of a wallet');
  await file.setInputFiles(backup);
  await ann.sees('from the backup to this wallet');
  expect(await site.balance(address)).toBeGreaterThan(parseEther('2.99'));
});
