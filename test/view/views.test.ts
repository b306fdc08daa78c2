import AxeBuilder from '@axe-core/playwright';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { startBareTable } from './bare-table.ts';

const site = await startBareTable();
afterEach(async () => {
  await site.closePages();
  expect(site.problems.splice(0)).toEqual([]);
});
afterAll(() => site.stop());

const target = (page, id) => page.locator(`[data-target="${id}"]`);
const legal = (page) => page.$$eval('[data-legal]', (all) => all.map(({ dataset }) => dataset.target));
const choices = (page) => page.evaluate(() => table.choices);
const lastHint = (page) => page.evaluate(() => table.hints.at(-1));
const rested = (page) => page.evaluate(() => table.shown.then(() => new Promise(requestAnimationFrame)));
const squares = (...list) => list.reduce((set, square) => set | (1n << BigInt(square - 1)), 0n);

/** Defines `sample(id)` in the page: the sprites' colour in the middle of a target, as [red, green, blue, alpha]. */
function defineSample() {
  // By default it looks to one side of the spot that marks the last move.
  window.sample = (id, across = 0.66) => {
    const canvas = document.querySelectorAll('canvas')[1];
    const { x, y, width, height } = document.querySelector(`[data-target="${id}"]`).getBoundingClientRect();
    const ratio = canvas.width / canvas.clientWidth;
    return [
      ...canvas.getContext('2d').getImageData(ratio * (x + across * width), ratio * (y + height / 2), 1, 1)
        .data,
    ];
  };
}

/** The canvas renderer is the one that tests can read back, whatever graphics card the machine has. */
const WITHOUT_WEBGL = `(${defineSample})();
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind === '2d' ? getContext.call(this, kind, ...rest) : null;
  };`;

const discOn = async (page, id) => {
  const [red, , , alpha] = await page.evaluate((at) => sample(at), id);
  return alpha < 250 ? 'none' : red > 128 ? 'white' : 'black';
};

describe('Reversi', () => {
  const open = (table, device) =>
    site.open(
      { name: 'reversi', options: { colours: 'casual' }, ...table },
      { before: WITHOUT_WEBGL, ...device },
    );

  test('a click plays without WebGL, the trapped disc turns, and then no frame is asked for', async () => {
    const page = await open();
    expect(await legal(page)).toEqual(['d3', 'c4', 'f5', 'e6']);
    expect(await discOn(page, 'd4')).toBe('black');
    await target(page, 'd3').click();
    await rested(page);
    expect([await discOn(page, 'd3'), await discOn(page, 'd4')]).toEqual(['white', 'white']);
    expect(await legal(page)).toEqual(['c3', 'e3', 'c5']);
    const frames = await page.evaluate(async () => {
      let asked = 0;
      window.requestAnimationFrame = () => asked++;
      await new Promise((resolve) => setTimeout(resolve, 400));
      return asked;
    });
    expect(frames).toBe(0);
  });

  test('the disc is there in the frame after the click, and goes again if the move is refused', async () => {
    const page = await open({ options: {} });
    const [red, , , alpha] = await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      Object.assign(table, { refusesAll: true, gate: new Promise((resolve) => (window.answer = resolve)) });
      document.querySelector('[data-target="f5"]').click();
      document.querySelector('[data-target="e6"]').click();
      await new Promise(requestAnimationFrame);
      return sample('f5');
    });
    expect([red < 128, alpha]).toEqual([true, 255]);
    expect(await choices(page)).toEqual([{ square: 37 }]);
    await page.evaluate(() => answer());
    await rested(page);
    expect(await discOn(page, 'f5')).toBe('none');
    expect(await legal(page)).toContain('f5');
  });

  test('the board is one tab stop, and is played by keyboard with a visible focus', async () => {
    const page = await open({ reducedMotion: true });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return page.evaluate(() => document.activeElement.ariaLabel);
    };
    expect(await press('Tab')).toBe('d3, legal move, turns 1');
    expect((await page.locator('polygon').first().boundingBox()).width).toBeGreaterThan(60);
    expect(await press('ArrowDown')).toBe('d4, black');
    expect(await press(...Array(5).fill('ArrowLeft'), ...Array(5).fill('ArrowDown'))).toBe('a8, empty');
    expect(await press('PageDown', 'PageDown', 'Enter')).toBe('c4, white');
    expect(await page.locator('[tabindex="0"]').count()).toBe(1);
    // With reduced motion, the very next frame shows the end of the move.
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await discOn(page, 'd4')).toBe('white');
  });

  test('the buttons stay over their squares when the screen changes size, and take taps', async () => {
    const page = await open({}, { hasTouch: true, deviceScaleFactor: 2 });
    await page.setViewportSize({ width: 390, height: 560 });
    await page.waitForFunction(() => document.querySelectorAll('canvas')[1].width === 780);
    await target(page, 'e6').tap();
    await rested(page);
    expect(await Promise.all(['e6', 'e5', 'd4', 'f6'].map((id) => discOn(page, id)))).toEqual([
      'white',
      'white',
      'black',
      'none',
    ]);
    expect((await target(page, 'a1').boundingBox()).width).toBeGreaterThan(40);
  });

  test('with a graphics card WebGL draws, under the same policy, and leaves nothing behind', async () => {
    const before = () => {
      const { getParameter } = WebGLRenderingContext.prototype;
      const UNMASKED_RENDERER = 0x9246;
      WebGLRenderingContext.prototype.getParameter = function (name) {
        return name === UNMASKED_RENDERER ? 'A graphics card' : getParameter.call(this, name);
      };
    };
    const page = await open({}, { before });
    expect(await page.locator('[data-renderer]').getAttribute('data-renderer')).toBe('webgl');
    const clip = await target(page, 'd4').boundingBox();
    const black = await page.screenshot({ clip });
    await target(page, 'd3').click();
    await rested(page);
    expect((await page.screenshot({ clip })).equals(black)).toBe(false);
    await page.evaluate(async () => {
      await table.play({ square: 18 });
      view.destroy();
      await table.shown;
    });
    expect(await page.locator('main *').count()).toBe(0);
  });
});

describe('Zenet', () => {
  const THREE = 0b0111;
  const opening = (...hidden) => ({ mask: 0, hidden: squares(...hidden), salt: 1n });
  const open = ({ own = [], other = [], state, ...table }, device) =>
    site.open(
      {
        name: 'zenet',
        viewer: 0,
        state: { phase: 'move', sticks: THREE, hiddenCount: [own.length, other.length], ...state },
        openings: [opening(...own), opening(...other)],
        ...table,
      },
      { before: WITHOUT_WEBGL, ...device },
    );
  const MIDGAME = {
    own: [17],
    other: [22],
    state: { visible: [squares(4, 12, 26), squares(7, 8, 19)], off: [1, 1] },
  };
  const isDrawnOn = async (page, id) => (await page.evaluate((at) => sample(at, 0.5), id))[3] > 0;

  test.each([
    ['move', 12, { kind: 'move', from: 12, hidden: false }],
    ['pass', 25, { kind: 'pass' }],
  ])(
    'a forced %s is played without a tap, but only by a seat that hides nothing',
    async (_, square, choice) => {
      const state = { visible: [squares(square), squares(1, 2)] };
      const [bare, hiding] = [await open({ state }), await open({ state, own: [24] })];
      await expect.poll(async () => (await choices(bare))[0], { timeout: 30_000 }).toEqual(choice);
      expect(await legal(hiding)).toHaveLength(1);
      await hiding.clock.install();
      await hiding.evaluate(async () => {
        table.show();
        await table.shown;
      });
      await hiding.clock.runFor(5000);
      expect(await choices(hiding)).toEqual([]);
    },
  );

  test('legal moves are lit, a refused one says why, and a special square explains itself', async () => {
    const page = await open(MIDGAME);
    expect(await legal(page)).toEqual(['12', '17', '26']);
    expect(await target(page, '17').getAttribute('aria-label')).toBe(
      'Square 17, your hidden piece, can move to 20',
    );
    await target(page, '4').click();
    expect(await lastHint(page)).toBe('protected');
    await target(page, '27').hover();
    expect(await lastHint(page)).toMatch(/House of Water/);
    await target(page, '20').click();
    expect((await choices(page)).at(-1)).toEqual({ kind: 'move', from: 17, hidden: true });
  });

  test('Pass and the words for the throw go when the game is stopped, as by a resignation', async () => {
    const page = await open(MIDGAME);
    const shown = () => Promise.all([target(page, 'pass').isVisible(), page.getByText('threw').isVisible()]);
    await rested(page);
    expect(await shown()).toEqual([true, true]);
    await page.evaluate(() => Object.assign(table, { isStopped: true }).show());
    await rested(page);
    expect(await shown()).toEqual([false, false]);
  });

  test("the other seat's hidden piece shows only once its opening is shared, and goes at once with it", async () => {
    const page = await open(MIDGAME);
    await rested(page);
    expect(await isDrawnOn(page, '22')).toBe(false);
    expect(await page.getByText('1 off · 1 hidden').count()).toBe(2);
    await page.evaluate(() => Object.assign(table, { fogLifted: true, viewer: 'nobody' }).show());
    await rested(page);
    expect([await isDrawnOn(page, '17'), await isDrawnOn(page, '22')]).toEqual([true, true]);
    await page.evaluate(async () => {
      await table.play({ kind: 'move', from: 12, hidden: false });
      Object.assign(table, { fogLifted: false }).show();
      await new Promise(requestAnimationFrame);
    });
    expect([await isDrawnOn(page, '17'), await isDrawnOn(page, '22')]).toEqual([false, false]);
    await rested(page);
    expect(await page.locator('[data-throw]').textContent()).toMatch(/threw\sin secret$/);
    expect(await page.locator('[aria-label*="hidden piece"]:visible').count()).toBe(0);
  });

  test('a forced pass waits for a player who hides a piece', async () => {
    const page = await open({ own: [25], state: { visible: [0n, squares(2)], off: [4, 4] } });
    expect([await legal(page), await choices(page)]).toEqual([['pass'], []]);
    await target(page, 'pass').click();
    expect(await choices(page)).toEqual([{ kind: 'pass' }]);
  });

  test('a ghost that shares its square with a visible friend has a target of its own', async () => {
    const page = await open({
      own: [17],
      state: { visible: [squares(17), squares(2)], off: [3, 4] },
      reducedMotion: true,
    });
    expect(await legal(page)).toEqual(['17', '17-hidden']);
    await target(page, '17-hidden').press('Enter');
    expect(await choices(page)).toEqual([{ kind: 'move', from: 17, hidden: true }]);
    expect(await page.evaluate(() => document.activeElement.dataset.target)).toBe('17');
  });

  test('on a phone the box stands upright, passes axe, and a whole game ends with the right picture', async () => {
    const page = await site.open(
      { name: 'zenet' },
      { before: WITHOUT_WEBGL, viewport: { width: 390, height: 560 } },
    );
    const [first, tenth] = [await target(page, '1').boundingBox(), await target(page, '10').boundingBox()];
    expect(tenth.y - first.y).toBeGreaterThan(380);
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
    const { visible, off } = await page.evaluate(async () => {
      for (let move = 0; table.position.state.phase !== 'over'; move++) {
        const offered = document.querySelectorAll('[data-legal]');
        if (offered.length > 0) offered[move % offered.length].click();
        else await table.play(table.legalChoices()[0]);
        await new Promise((resolve) => setTimeout(resolve));
      }
      await table.shown;
      Object.assign(table, { turn: 0, viewer: 'nobody' }).show();
      return table.position.state;
    });
    await rested(page);
    expect(off).toContain(5);
    for (let square = 1; square <= 30; square++) {
      expect(await isDrawnOn(page, square), `square ${square}`).toBe(
        ((visible[0] | visible[1]) & squares(square)) !== 0n,
      );
    }
  });
});
