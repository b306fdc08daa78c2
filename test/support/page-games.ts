// Short stretches of the built-in games, played through the page in any browser.
import { expect } from 'vitest';
import { expectMover, type Player, takeTurn } from './page.ts';

/** The first player wins Reversi by these nine moves. */
export const SHORTEST_GAME = ['f5', 'd6', 'c5', 'f6', 'e7', 'f4', 'g5', 'e6', 'e3'];

/** Plays that stretch of the shortest game. The first in the list moves first. */
export async function playShortest(players: Player[], from = 0, to = SHORTEST_GAME.length) {
  for (let turn = from; turn < to; turn++) {
    const mover = await expectMover([players[turn % 2]]);
    await mover.move(SHORTEST_GAME[turn]);
    await Promise.all(players.map((player) => player.reachesTurn(turn + 1)));
  }
}

const hides = ({ page }: Player) =>
  page.evaluate(() =>
    [...document.querySelectorAll('[aria-label*="your hidden piece"]')].some((place) =>
      place.checkVisibility(),
    ),
  );

/**
 * Plays Zenet from its quick start until each of the players has moved. Whatever is thrown, a seat still hides its
 * piece on 15 at its first move, so that move takes a proof.
 */
export async function playUntilProved(players: Player[], move?: (mover: Player) => Promise<unknown>) {
  for (const waiting = new Set(players); waiting.size > 0; ) {
    const mover = await expectMover(players);
    if (waiting.delete(mover)) expect(await hides(mover), `${mover.name} hides a piece`).toBe(true);
    await takeTurn(mover, move, players);
  }
}

/** In Empires: presses Ready, and gives up any troops that are not placed. */
export async function pressReady({ page }: Pick<Player, 'page'>, options = {}) {
  await page.locator('[data-action=ready]:enabled').click(options);
  const anyway = page.locator('[data-action=ready-anyway]');
  if (await anyway.isVisible()) await anyway.click(options);
}

/** In Empires: the Ready button, while orders for that round can be given. */
export const readyButton = ({ page }: Pick<Player, 'page'>, round: number) =>
  page.locator(`.empires[data-round="${round}"] [data-action=ready]:enabled`);

/** In Empires: hides a troop, deploys the rest, and draws one march. */
export async function giveOrders({ page, legal }, round) {
  const action = (name) => page.locator(`[data-action=${name}]:enabled`);
  await readyButton({ page }, round).waitFor({ timeout: 90_000 });
  for (const mode of ['hide', 'deploy', 'march']) {
    await action(mode).click();
    await legal.first().click({ force: true });
  }
  await legal.last().click({ force: true });
  await pressReady({ page });
}

export const proofsIn = (entries) =>
  entries.flatMap((entry) => entry.inputs ?? []).filter((given) => given?.proof).length;

/** Zenet from the start at which nothing is hidden yet. */
export const CLASSIC_ZENET = { game: 'zenet', pick: { Start: 'Classic: all five' } };
