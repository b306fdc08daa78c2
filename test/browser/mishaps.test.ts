import { expect, test } from 'vitest';
import { playTurns } from '../support/page.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();

test('with storage full midgame, the move is not sent, the page says why, and a reload goes on', async () => {
  const { ann, ben } = await site.pair();
  await playTurns([ann, ben], 2);
  await ann.page.evaluate(`for (const write of ['put', 'add']) {
    IDBObjectStore.prototype[write] = () => { throw new DOMException('Full', 'QuotaExceededError'); };
  }`);
  await ann.move();
  await ann.sees('This browser can’t save the game');
  expect(await ben.turn()).toBe(2);
  await ann.press('Try again');
  await playTurns([ann, ben], 1);
});

test('leaving a staked game warns, My games lists it, and a wiped devnet is explained', async () => {
  const { ann, ben } = await site.pair({ pick: { Stake: '1 ETH' } });
  await playTurns([ann, ben], 2);
  await ann.menu('Inspector');
  await ann.pick('Show', 'Chain');
  await ann.sees(/gas for the rules/);
  await expectAccessible(ann);
  await ann.answer('Close');

  await ann.press(/^My games/);
  await ann.sees('If you stay away past your time, you lose your 1 ETH');
  await ann.page.getByRole('region', { name: 'Running' }).getByText('Your move').waitFor();
  await ann.press(/^Reversi with Ben/);
  await ann.reaches('playing');

  const dialogs: string[] = [];
  ann.page.on('dialog', (dialog) => {
    dialogs.push(dialog.type());
    void dialog.accept();
  });
  await ben.page.close();
  await site.restart();
  await ann.page.reload();
  expect(dialogs).toEqual(['beforeunload']);
  await ann.sees('The practice chain was reset');
});
