// npm run screenshots: plays each game in the real page, and saves the README's pictures.

import { launchChromium } from '../support/chromium.ts';
import { nextMover, PHONE, Player } from '../support/page.ts';
import { CLASSIC_ZENET, pressReady, readyButton } from '../support/page-games.ts';
import { startServer } from '../support/server.ts';

const server = await startServer();
const browser = await launchChromium();
const arrive = (name: string, options = {}) =>
  Player.arrive(browser, server.url, name, { deviceScaleFactor: 1, ...options });

async function save({ page }: Player, name: string) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(600);
  await page.screenshot({ path: `${import.meta.dirname}/../../docs/images/${name}.jpg`, quality: 88 });
}

async function playMove(mover: Player, pick: (count: number) => number) {
  const turn = await mover.turn();
  await mover.legal.nth(pick(await mover.legal.count())).click({ force: true });
  await mover.reachesTurn(turn + 1);
}

async function reversi() {
  const players = await Promise.all([arrive('Host'), arrive('Guest', { ...PHONE, colorScheme: 'dark' })]);
  await players[1].join(await players[0].host({ pick: { Stake: '1 ETH' } }));
  for (let turn = 0; turn < 26; turn++) await playMove(await nextMover(players), (count) => count >> 1);
  await nextMover(players);
  await save(players[0], 'reversi');
  await save(players[1], 'reversi-phone');
  await Promise.all(players.map((player) => player.leave()));
}

async function zenet() {
  const player = await arrive('Host', { colorScheme: 'dark' });
  await player.setTable({ ...CLASSIC_ZENET, against: ['Medium bot'] });
  const ghosts = player.page.locator('[data-target][aria-label*="hidden piece"]:visible');
  const moves = player.page.locator('.moves li');
  const isWorthShowing = async () =>
    (await moves.count()) >= 10 && (await ghosts.count()) > 0 && (await player.legal.count()) > 1;
  while ((await nextMover([player])) && !(await isWorthShowing())) {
    const targets = await player.legal.evaluateAll((places) =>
      places.map((place) => Number(place.dataset.target)),
    );
    await playMove(player, () =>
      Math.max(
        0,
        targets.findLastIndex((square) => square < 15),
      ),
    );
  }
  await save(player, 'zenet');
  await player.leave();
}

async function empires() {
  const player = await arrive('Host');
  await player.setTable({
    game: 'empires',
    pick: { Players: '4', Map: 'The world' },
    against: Array(3).fill('Hard bot'),
  });
  const action = (name: string) => player.page.locator(`[data-action=${name}]:enabled`);
  const place = (index: number) => player.legal.nth(index).click({ force: true });
  for (let round = 0; round < 3; round++) {
    await readyButton(player, round).waitFor();
    await action('hide').click();
    await place(1);
    await action('deploy').click();
    for (const index of [2, 3]) await place(index);
    await action('march').click();
    for (const index of [2, 0, 5, 0]) await place(Math.min(index, (await player.legal.count()) - 1));
    if (round < 2) await pressReady(player);
  }
  await save(player, 'empires');
  await player.leave();
}

try {
  for (const game of [reversi, zenet, empires]) await game();
} finally {
  await browser.close();
  await server.stop();
}
