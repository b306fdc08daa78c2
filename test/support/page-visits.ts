// Correspondence through the page: a player opens the game, does what there is to do, and closes the page.
import { expect } from 'vitest';
import type { Player } from './page.ts';

const SLOW = { timeout: 90_000 };
const MAY_LEAVE =
  /You can close this page, and look in later|can collect the game later|Open this site again within 3 days/;

/** Waits until the page asks for a move, shows the end, or says that it may be closed. */
async function settled({ page }: Player) {
  const mayLeave = page.locator('main').getByText(MAY_LEAVE);
  await page
    .locator('.status.turn, .status.won, .status.over')
    .or(mayLeave)
    .first()
    .waitFor(SLOW)
    .catch(async () => expect.unreachable(`The page stays at: ${await page.locator('main').innerText()}`));
  return page.evaluate(() => /turn|won|over/.exec(document.querySelector('.status')?.className ?? '')?.[0]);
}

/** Players who take turns at being online. */
export class Correspondents {
  visits = 0;
  readonly #tables = new Map<Player, string>();

  constructor(readonly players: Player[]) {}

  /** Notes where the player's table is, and closes the page, which must not warn against that. */
  async close(player: Player) {
    const { page } = player;
    const warnings = [];
    const note = (dialog) => warnings.push(dialog.accept());
    await page.waitForURL(/#\/table\//);
    this.#tables.set(player, page.url());
    page.on('dialog', note);
    await page.goto('about:blank');
    page.off('dialog', note);
    return warnings.length;
  }

  async open(player: Player) {
    await player.page.goto(this.#tables.get(player));
  }

  async start(choices) {
    const [host, ...guests] = this.players;
    for (const { page } of this.players) await page.goto('about:blank');
    const link = await host.host({ ...choices, pick: { ...choices.pick, Pace: 'Correspondence' } });
    await host.sees('Your invitation waits at the server');
    expect(await this.close(host)).toBe(0);
    for (const guest of guests) {
      await guest.page.goto(link);
      await guest.sees(`${host.name} invites you to`);
      await guest.accept();
      await guest.sees('Your answer waits at the server');
      expect(await this.close(guest)).toBe(0);
    }
  }

  /** Returns whether the game is over. `choose` makes one choice, and resolves once the page has taken it. */
  async visit(player: Player, choose: (player: Player) => Promise<unknown>) {
    this.visits++;
    await this.open(player);
    await player.status.waitFor(SLOW);
    let tone = await settled(player);
    for (; tone === 'turn'; tone = await settled(player)) {
      await choose(player);
      await player.page.locator('.status.turn').waitFor({ state: 'detached', ...SLOW });
    }
    if (tone) await player.sees(/was paid to your wallet|went to/);
    await this.close(player);
    return tone !== undefined;
  }

  /** Goes round until the game is over for all, or `isEnough`. */
  async play(choose, isEnough = () => false) {
    for (let playing = this.players; playing.length > 0 && !isEnough(); ) {
      const [player, ...others] = playing;
      playing = (await this.visit(player, choose)) ? others : [...others, player];
      if (this.visits > 150) throw new Error('The game does not get on.');
    }
  }
}
