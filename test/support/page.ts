import { readFileSync } from 'node:fs';
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from 'playwright-core';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
/** Motion is reduced, for speed. */
export const PROFILE = { ...DESKTOP, reducedMotion: 'reduce', serviceWorkers: 'block' } as const;
const PATIENCE_MS = 30_000;
/** For `expect.poll`, which by itself gives up after a second. */
export const PATIENCE = { timeout: PATIENCE_MS };

export interface TableChoices {
  game?: string;
  /** Radio buttons to pick, by the label of their group: `{ Stake: '1 ETH', Players: '4' }`. */
  pick?: Record<string, string>;
  /** The other seats in order: 'A friend, by link', 'Someone at this device', 'Easy bot', … */
  against?: string[];
  /** Fields to type into, by label. */
  fill?: Record<string, string>;
}

/** Counts messages that are long enough to hold a signature, so not keep-alives. It changes nothing that is sent. */
const COUNT_TRAFFIC = `{
  globalThis.sent = { dataChannel: 0, webSocket: 0 };
  for (const [name, type] of [['dataChannel', RTCDataChannel], ['webSocket', WebSocket]]) {
    const send = type.prototype.send;
    type.prototype.send = function (data) { if (data.byteLength >= 80) sent[name]++; return send.call(this, data); };
  }
}`;

/** One person at one tab, doing only what a person can. */
export class Player {
  /** Uncaught errors, and whatever the Content-Security-Policy refused. */
  readonly errors: string[] = [];

  private constructor(
    readonly page: Page,
    readonly url: string,
    readonly name: string,
  ) {
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (/Content.Security.Policy/i.test(message.text())) this.errors.push(message.text());
    });
  }

  /** An off-the-record profile of its own, on a blank page. A quarter of the pixels saves drawing them in software. */
  static async arrive(browser: Browser, url: string, name: string, options: BrowserContextOptions = {}) {
    return Player.inProfile(
      await browser.newContext({ ...PROFILE, deviceScaleFactor: 0.5, ...options }),
      url,
      name,
    );
  }

  static async inProfile(context: BrowserContext, url: string, name: string) {
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(COUNT_TRAFFIC);
    return new Player(await context.newPage(), url, name);
  }

  /** Another tab of the same profile. */
  async newTab(name = this.name) {
    return new Player(await this.page.context().newPage(), this.url, name);
  }

  leave() {
    return this.page.context().close();
  }

  /** `place` is what follows `#/`. */
  async visit(place = '') {
    await this.page.goto(`${this.url}#/${place}`);
  }

  button(name: string | RegExp): Locator {
    const match = { name, exact: true };
    return this.page.getByRole('button', match).or(this.page.getByRole('link', match));
  }

  press(name: string | RegExp) {
    return this.button(name)
      .click()
      .catch((error) => this.fail(`could not press ${name} (${error.message})`));
  }

  /** Presses a button of the open dialog. */
  answer(name: string) {
    return this.page.getByRole('dialog').last().getByRole('button', { name, exact: true }).click();
  }

  async menu(item: string) {
    await this.press('More');
    await this.answer(item);
  }

  pick(group: string, choice: string) {
    return this.page
      .getByRole('group', { name: group, exact: true })
      .getByRole('radio', { name: choice, exact: true })
      .check();
  }

  /** Waits for this text anywhere on the page, and names what was there instead if it never comes. */
  async sees(text: string | RegExp, timeout = PATIENCE_MS) {
    await this.page
      .getByText(text)
      .first()
      .waitFor({ timeout })
      .catch(() => this.fail(`never saw ${text}`));
  }

  /** Fills in the form for a new table, and sends it. */
  async setTable({ game = 'reversi', pick = {}, against = [], fill = {} }: TableChoices = {}) {
    await this.visit(`new/${game}`);
    for (const [group, choice] of Object.entries(pick)) await this.pick(group, choice);
    for (const [index, label] of against.entries())
      await this.page.getByRole('combobox').nth(index).selectOption({ label });
    for (const [label, text] of Object.entries({ 'Your name': this.name, ...fill }))
      await this.page.getByLabel(label).fill(text);
    await this.press(/^(Create link|Create invitation|Start the game)$/);
  }

  /** Opens a table, and returns its link. */
  async host(choices?: TableChoices) {
    await this.setTable(choices);
    return this.page.getByLabel('Link to this table').inputValue();
  }

  async join(link: string) {
    await this.page.goto(link);
    await this.accept();
  }

  async accept() {
    await this.page.getByLabel('Your name').fill(this.name);
    await this.press('Accept and play');
  }

  get status(): Locator {
    return this.page.getByRole('region', { name: 'Status' });
  }

  async turn() {
    return Number(await this.status.getAttribute('data-turn'));
  }

  /** Waits for a phase of the channel, such as `playing`, `refuting`, `forced` or `closed`. */
  async reaches(phase: string, timeout = PATIENCE_MS) {
    await this.page
      .locator(`[data-phase="${phase}"]`)
      .waitFor({ timeout })
      .catch(() => this.fail(`never reached ${phase}`));
  }

  async reachesTurn(turn: number) {
    await this.page
      .waitForFunction(
        (wanted) => Number(document.querySelector<HTMLElement>('[data-turn]')?.dataset.turn) >= wanted,
        turn,
        { polling: 20 },
      )
      .catch((error) => this.fail(`never reached turn ${turn} (${error.message})`));
  }

  /** The places on the board that can be played now. */
  get legal(): Locator {
    return this.page.locator('[data-target][data-legal]');
  }

  /** Clicks a place on the board with the mouse: the one named, or the first legal one. */
  async move(target?: string) {
    const place = target ? this.page.locator(`[data-target="${target}"]`) : this.legal.first();
    // A board never moves under the mouse, so there is no need to wait for it to stand still.
    await place.click({ force: true }).catch(() => this.fail(`could not play ${target ?? 'a move'}`));
  }

  async scores() {
    return (await this.page.locator('.score').allTextContents()).map((text) =>
      Number(text.replace(/[^\d-]/g, '')),
    );
  }

  /** Messages sent since the page loaded. */
  sent(): Promise<{ dataChannel: number; webSocket: number }> {
    return this.page.evaluate('sent');
  }

  /** Moves this page's wall clock on, and with it the move clock. The chain's clock is the server's `advanceTime`. */
  async skipSeconds(seconds: number) {
    await this.page.evaluate(`{ const now = Date.now; Date.now = () => now() + ${seconds * 1000}; }`);
  }

  /** The address of the purse, read from the wallet's page. This leaves the page that was open. */
  async address() {
    await this.visit('wallet');
    return (await this.page.getByLabel('Address', { exact: true }).inputValue()) as `0x${string}`;
  }

  /** The file that an action saves. */
  async download(action: () => Promise<unknown>) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return {
      name: download.suggestedFilename(),
      mimeType: 'application/octet-stream',
      buffer: readFileSync(await download.path()),
    };
  }

  private async fail(what: string): Promise<never> {
    const text = await this.page.locator('body').innerText();
    throw new Error(`${this.name} ${what}. The page says:\n${text}\n${this.errors.join('\n')}`);
  }
}

/** Makes the mover's move, by default on its first legal place, and waits until all the players have it. */
export async function takeTurn(
  mover: Player,
  move: (mover: Player) => Promise<unknown> = () => mover.move(),
  players = [mover],
) {
  const turn = await mover.turn();
  await move(mover);
  await Promise.all(players.map((player) => player.reachesTurn(turn + 1)));
}

/** Has whoever is to move click their first legal place, this many times or to the end. */
export async function playTurns(players: Player[], count = Number.POSITIVE_INFINITY) {
  for (let played = 0; played < count; played++) {
    const mover = await nextMover(players);
    if (!mover) return;
    await takeTurn(mover, undefined, players);
  }
}

/** Like `nextMover`, in a game that must not be over. */
export async function expectMover(players: Player[]) {
  const mover = await nextMover(players);
  if (!mover) throw new Error(`The game is over for ${players.map(({ name }) => name).join(' and ')}.`);
  return mover;
}

/** Waits until one of the players has a legal place to click. Undefined once the game is over. */
export async function nextMover(players: Player[]) {
  // Pages play forced moves by themselves, any number in a row, so only a game that stands still has failed.
  for (let latest = 0, deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    for (const player of players) {
      const { isOver, mayMove, turn } = await player.page.evaluate(() => ({
        isOver: Boolean(document.querySelector('.status.won, .status.over')),
        mayMove: Boolean(document.querySelector('.status.turn') && document.querySelector('[data-legal]')),
        turn: Number(document.querySelector<HTMLElement>('[data-turn]')?.dataset.turn),
      }));
      if (isOver) return undefined;
      if (mayMove) return player;
      if (turn > latest) [latest, deadline] = [turn, Date.now() + PATIENCE_MS];
    }
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  const texts = await Promise.all(
    players.map(
      async (player) =>
        `${player.name}: ${await player.page.evaluate(() => document.querySelector('main')?.textContent)} ${player.errors}`,
    ),
  );
  throw new Error(`Nobody can move.\n${texts.join('\n')}`);
}
