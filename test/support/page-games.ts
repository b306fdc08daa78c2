// Short stretches of the built-in games, played through the page in any browser.
import { expect } from 'vitest';
import { SECOND_LIFE } from '../../games/zenet/squares.ts';
import { nextMover, type Player } from './page.ts';

/** The first player wins Reversi by these nine moves. */
export const SHORTEST_GAME = ['f5', 'd6', 'c5', 'f6', 'e7', 'f4', 'g5', 'e6', 'e3'];

/** Plays that stretch of the shortest game. The first in the list moves first. */
export async function playShortest(players: Player[], from = 0, to = SHORTEST_GAME.length) {
  for (let turn = from; turn < to; turn++) {
    const mover = players[turn % 2];
    expect((await nextMover([mover]))?.name).toBe(mover.name);
    await mover.move(SHORTEST_GAME[turn]);
    await Promise.all(players.map((player) => player.reachesTurn(turn + 1)));
  }
}

/** Best is to land on 15, and next to come near it. A piece that passes it can no longer hide. */
function worth(from: number, to: number) {
  if (to === SECOND_LIFE) return 100;
  if (to > SECOND_LIFE) return from > SECOND_LIFE ? 0 : -1;
  return from > 10 ? 1 : to;
}

/** The Zenet move that is likeliest to hide a piece soon, going by the squares' labels. */
export async function hidingMove({ page }: Player) {
  const offers = await page.evaluate(() =>
    [...document.querySelectorAll<HTMLElement>('[data-legal]')].map(({ dataset, ariaLabel }) => ({
      target: dataset.target ?? '',
      to: Number(/can move to (\d+)/.exec(ariaLabel ?? '')?.[1] ?? 31),
    })),
  );
  const worthOf = ({ target, to }: (typeof offers)[number]) => worth(Number.parseInt(target, 10) || 31, to);
  return offers.sort((first, second) => worthOf(second) - worthOf(first))[0];
}

const hides = ({ page }: Player) =>
  page.evaluate(() =>
    [...document.querySelectorAll('[aria-label*="your hidden piece"]')].some((place) =>
      place.checkVisibility(),
    ),
  );

async function playAgain(players: Player[]) {
  for (const player of players) await player.press('Rematch');
  for (const { page } of players)
    await page.locator('.status.won, .status.over').waitFor({ state: 'detached' });
}

/** Plays Zenet until each of `provers` has moved while it hides a piece, which takes a proof, and the others have signed for it. */
export async function playUntilProved(players: Player[], provers = players) {
  const waiting = new Set(provers);
  while (waiting.size > 0) {
    const mover = await nextMover(players);
    // Throws can't be seeded, and now and then they take all of a seat's pieces past 15.
    if (!mover) return playAgain(players).then(() => playUntilProved(players, provers));
    const [turn, { target, to }, isHiding] = await Promise.all([
      mover.turn(),
      hidingMove(mover),
      hides(mover),
    ]);
    await mover.move(target);
    await Promise.all(players.map((player) => player.reachesTurn(turn + 1)));
    if (to === SECOND_LIFE || isHiding) waiting.delete(mover);
  }
}

/** In Empires: presses Ready, and gives up any troops that are not placed. */
export async function pressReady({ page }: Pick<Player, 'page'>, options = {}) {
  await page.locator('[data-action=ready]:enabled').click(options);
  const anyway = page.locator('[data-action=ready-anyway]');
  if (await anyway.isVisible()) await anyway.click(options);
}

/** In Empires: hides a troop, deploys the rest, and draws one march. */
export async function giveOrders({ page, legal }, round) {
  const action = (name) => page.locator(`[data-action=${name}]:enabled`);
  await page
    .locator(`.empires[data-round="${round}"] [data-action=ready]:enabled`)
    .waitFor({ timeout: 90_000 });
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
