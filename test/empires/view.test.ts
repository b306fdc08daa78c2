import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { TINTS } from '../../games/empires/looks.ts';
import { MAPS } from '../../games/empires/maps.ts';
import { PATIENCE } from '../support/page.ts';
import { pressReady } from '../support/page-games.ts';
import { startBareTable } from '../view/bare-table.ts';
import { GRID, planOf } from './boards.ts';

const WORLD = { ...GRID, map: 'world' };
const PHONE = { viewport: { width: 390, height: 560 }, hasTouch: true, isMobile: true };
let site;

beforeAll(async () => {
  site = await startBareTable(join(import.meta.dirname, 'page/main.ts'));
});
afterEach(async () => {
  await site.closePages();
  expect(site.problems.splice(0)).toEqual([]);
});
afterAll(() => site?.stop());

const target = (page, at) => page.locator(`[data-target="${at}"]`);
const action = (page, name) => page.locator(`[data-action="${name}"]`);
const label = (page, at) => target(page, at).getAttribute('aria-label');
const lastHint = (page) => page.evaluate(() => table.hints.at(-1));
const choices = (page) => page.evaluate(() => table.choices);
const centreOf = async (locator) =>
  locator.boundingBox().then(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
const nextFrame = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const sprites = (page) =>
  nextFrame(page).then(() => page.evaluate(() => document.querySelectorAll('canvas')[1].toDataURL()));

async function violationsIn(page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include('.empires').analyze();
  return violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`);
}

/** A territory of the viewer and a neighbour that is not, out of `among`. */
async function frontOf(page, map = 'grid', among = [...MAPS[map].names.keys()]) {
  const owners = await page.evaluate(() => table.position.state.territories.map(({ owner }) => owner));
  const borders = among.flatMap((from) => MAPS[map].neighbours[from].map((to) => [from, to]));
  return borders.find(([from, to]) => owners[from] === 0 && owners[to] !== 0 && among.includes(to));
}

test('a plan is made by mouse, warned about, changed and sealed', async () => {
  const page = await site.open({ options: GRID, seats: 3, reducedMotion: true });
  const [from, to] = await frontOf(page);
  await target(page, to).click();
  expect(await lastHint(page)).toContain('isn’t yours');
  await action(page, 'hide').click();
  for (const at of [from, from, from, from]) await target(page, at).click();
  expect(await label(page, from)).toMatch(/Red, 8 troops, 1 of them new, and 2 hidden$/);
  expect(await label(page, to)).toMatch(/7 troops, 73% to win$/);
  await target(page, to).click();
  await action(page, 'deploy').click();
  await target(page, from).click();
  await action(page, 'fewer').click();
  expect(await page.locator('.empires-warnings').textContent()).toMatch(/would be cut to 8 troops/);
  await action(page, 'undo').click();
  await action(page, 'march-0').click();
  await page.getByLabel('Troops', { exact: true }).fill('4');
  await pressReady({ page });
  expect(await choices(page)).toEqual([
    planOf({ deploy: { [from]: 1 }, hide: { [from]: 2 }, marches: [[from, to, 4]] }),
  ]);
  await page.locator('.empires[data-round="1"]').waitFor();
});

test('a draft outlasts a re-render, a resize, a curtain and a forfeit that repeats the seal', async () => {
  const page = await site.open({ options: GRID, seats: 3, reducedMotion: true });
  const [from] = await frontOf(page);
  const bare = await sprites(page);
  await action(page, 'hide').dispatchEvent('click');
  await target(page, from).dispatchEvent('click');
  expect(await sprites(page)).not.toBe(bare);
  await page.evaluate(() => Object.assign(table, { viewer: 1 }).show());
  expect([await label(page, from), await sprites(page)]).toEqual([
    expect.not.stringContaining('hidden'),
    bare,
  ]);
  await page.evaluate(() => Object.assign(table, { viewer: 0, isHeld: true }).show());
  await page.setViewportSize({ width: 700, height: 600 });
  await pressReady({ page });
  expect(await page.locator('.empires-context .empires-caption').innerText()).toBe(
    'Your orders are sealed. Waiting for Blue and Gold.',
  );
  expect(
    await page.locator('[data-seat]').evaluateAll((seats) => seats.map(({ dataset }) => dataset.status)),
  ).toEqual(['ready', 'thinking', 'thinking']);
  await page.evaluate(() => table.forfeit(0b100));
  await pressReady({ page });
  expect(await choices(page)).toEqual(Array(2).fill(planOf({ hide: { [from]: 1 } })));
});

test('a round is played out, skipped, reported and replayed, and then the table rests', async () => {
  const page = await site.open({ options: WORLD, seats: 4 });
  // The caption shows for a second, so the page itself looks for it in every frame.
  await Promise.all([
    page.waitForFunction(() => document.body.textContent.includes('All orders are revealed.')),
    pressReady({ page }),
  ]);
  await action(page, 'skip').click();
  await page.locator('.empires[data-round="1"][data-playing="false"]').waitFor();
  await action(page, 'report').click();
  expect(await action(page, 'episode').allTextContents()).toContainEqual(
    expect.stringMatching(/takes .* against \d+; \d+ left/),
  );
  expect(await violationsIn(page)).toEqual([]);
  await action(page, 'replay').click();
  await page.getByText(/ attacks /).waitFor();
  await page.keyboard.press('Escape');
  await nextFrame(page);
  const frames = await page.evaluate(async () => {
    let asked = 0;
    window.requestAnimationFrame = () => asked++;
    await new Promise((resolve) => setTimeout(resolve, 300));
    return asked + document.getAnimations().length;
  });
  expect(frames).toBe(0);
});

test('the keyboard alone deploys, marches, pans, zooms and seals', async () => {
  const page = await site.open({ options: WORLD, reducedMotion: true, rounds: 1 });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => ({ ...document.activeElement.dataset }));
  };
  const from = Number((await press('Tab', 'Tab')).target);
  const start = await centreOf(target(page, from));
  await press('+', '+', 'Shift+ArrowLeft');
  expect(await centreOf(target(page, from))).not.toEqual(start);
  const to = Number((await press('Enter', ']', 'm', 'Enter', 'PageDown', 'Enter')).target);
  const { x, y } = await centreOf(target(page, to));
  expect([x > 0 && x < 940, y > 0 && y < 720]).toEqual([true, true]);
  for (let tabs = 0; tabs < 20 && (await press('Tab')).action !== 'ready'; tabs++);
  expect(await press('Enter')).toHaveProperty('action', 'place');
  expect(await press('Tab', 'Enter')).toHaveProperty('target');
  expect(await choices(page)).toEqual([
    planOf({ deploy: { [from]: 2 }, marches: [[from, to, expect.any(Number)]] }),
  ]);
});

test('on a phone, the land takes taps, and a drag or a pinch moves the map without giving orders', async () => {
  const page = await site.open({ options: WORLD, seats: 4, reducedMotion: true }, PHONE);
  const [from, to] = await frontOf(page, 'world', [13, 14, 15, 16, 17, 22, 23, 24, 25]);
  const session = await page.context().newCDPSession(page);
  async function touch(...moments) {
    for (const [index, touchPoints] of [...moments, []].entries()) {
      const type = index === 0 ? 'touchStart' : touchPoints.length > 0 ? 'touchMove' : 'touchEnd';
      await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    await nextFrame(page);
  }
  const sahara = await centreOf(target(page, 13));
  await page.mouse.click(sahara.x - 22, sahara.y);
  expect(`${await lastHint(page)} ${await label(page, 13)}`).toMatch(
    /North Africa isn’t yours|1 of them new/,
  );
  await page.keyboard.press('Control+z');
  const span = async () => (await centreOf(target(page, 15))).x - (await centreOf(target(page, 13))).x;
  const [start, narrow] = [await centreOf(target(page, from)), await span()];
  await touch([start], [{ ...start, x: start.x + 20 }], [{ ...start, x: start.x + 40 }]);
  const dragged = await centreOf(target(page, from));
  expect(dragged.x - start.x).toBeCloseTo(40, 0);
  const fingers = (gap) => [-1, 1].map((side, id) => ({ x: dragged.x + side * gap, y: dragged.y, id }));
  await touch(fingers(30), fingers(38), fingers(45));
  expect((await span()) / narrow).toBeCloseTo(1.5, 1);
  await action(page, 'march').tap();
  for (const at of [from, to]) await target(page, at).tap();
  const boxes = await page
    .locator('.empires-button:visible')
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  expect(
    boxes.filter(({ left, right, width, height }) => left < 0 || right > 390 || Math.min(width, height) < 32),
  ).toEqual([]);
  await pressReady({ page });
  expect((await choices(page))[0].marches).toEqual([{ from, to, troops: 2 }]);
});

test('my orders are numbered and listed, with whose go first, and attacks on one territory share their odds', async () => {
  const page = await site.open({ options: { ...GRID, battle: 'coin' }, seats: 2, reducedMotion: true });
  const owners = await page.evaluate(() => table.position.state.territories.map(({ owner }) => owner));
  const { names, neighbours } = MAPS.grid;
  const sourcesOf = (at) => neighbours[at].filter((next) => owners[next] === 0);
  const to = owners.findIndex((owner, at) => owner === 1 && sourcesOf(at).length > 1);
  const [first, second] = sourcesOf(to);
  await action(page, 'march').click();
  for (const at of [first, to, second]) await target(page, at).click();
  // Six against seven is 39%, and twelve against seven 88%.
  expect(await label(page, to)).toMatch(/88% to win$/);
  await target(page, to).click();
  await action(page, 'orders').click();
  expect(await action(page, 'order').allTextContents()).toEqual([
    `1 ${names[first]} → ${names[to]} 6 troops · 88% with march 2, against 7`,
    `2 ${names[second]} → ${names[to]} 6 troops · 88% with march 1, against 7`,
  ]);
  const list = page.getByRole('region', { name: 'My orders' });
  expect(await list.textContent()).toContain('yours goes first, then Blue’s');
  expect(await violationsIn(page)).toEqual([]);

  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      written.push(text);
      fillText.call(this, text, ...place);
    };
  });
  // A new layout paints the arrows' labels afresh, each with its number after it.
  await action(page, 'close-orders').click();
  await expect.poll(() => page.evaluate(() => written.join('|')), PATIENCE).toContain('6|1|6 · 88% in all|2');

  expect(await page.locator('[data-seat="0"]').textContent()).toContain('1st');
  await action(page, 'orders').click();
  await page.evaluate(() => Object.assign(table, { viewer: undefined }).show());
  expect(await page.locator('.empires').textContent()).not.toContain('→');
  await page.evaluate(() => Object.assign(table, { viewer: 0 }).show());
  await pressReady({ page });
  await page.locator('[data-round="1"] [data-seat="1"]', { hasText: '1st' }).waitFor();
});

test('Deploy and Hide spend one allowance, and Ready asks only while some of it is left', async () => {
  const page = await site.open({ options: GRID, seats: 3, reducedMotion: true });
  const [from] = await frontOf(page);
  const allowance = () => page.getByRole('group', { name: 'New troops' }).textContent();
  expect(await allowance()).toMatch(/^3 to placeDeploy openlyHide up to 2$/);
  await action(page, 'hide').click();
  await target(page, from).click();
  expect(await allowance()).toMatch(/^2 to place.*up to 1$/);
  await action(page, 'ready').dblclick();
  expect(await page.getByRole('alertdialog').textContent()).toContain('Give up 2 new troops?');
  expect([await choices(page), await violationsIn(page)]).toEqual([[], []]);
  await action(page, 'place').click();
  for (const at of [from, from]) await target(page, at).click();
  await action(page, 'ready').click();
  expect(await choices(page)).toEqual([planOf({ deploy: { [from]: 2 }, hide: { [from]: 1 } })]);
});

test('the report tells where new troops went and who sprang an ambush, also after a jump', async () => {
  const page = await site.open({ options: GRID, seats: 2, reducedMotion: true });
  const [from, to] = await frontOf(page);
  const name = MAPS.grid.names[from];
  await page.evaluate(
    ([plan]) => {
      table.others = plan;
    },
    [planOf({ marches: [[to, from, 6]] })],
  );
  await action(page, 'hide').click();
  for (const at of [from, from, from]) await target(page, at).click();
  await action(page, 'ready').click();
  await page.locator('.empires[data-round="1"][data-playing="false"]').waitFor();
  await action(page, 'report').click();
  const ambush = `Red springs an ambush in ${name} 2 hidden troops, making 10`;
  expect((await action(page, 'episode').allTextContents()).slice(0, 3)).toEqual([
    `Red places 3 new troops 1 in ${name} and 2 in hiding`,
    'Blue places 0 new troops ',
    ambush,
  ]);
  await page.evaluate(() => table.reload());
  await action(page, 'report').click();
  expect(await action(page, 'episode').allTextContents()).toEqual(
    expect.arrayContaining([ambush, `Red places 3 new troops 1 in ${name} and 2 in hiding`]),
  );
});

test('each region of the world has a band of its own colour, and a touch names any territory', async () => {
  const page = await site.open(
    { options: WORLD, reducedMotion: true },
    { ...PHONE, viewport: { width: 900, height: 700 } },
  );
  await nextFrame(page);
  const areas = await page.evaluate((tints) => {
    const canvas = document.querySelector('canvas');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return tints.map((tint) => {
      const parts = [1, 3, 5].map((at) => Number.parseInt(tint.slice(at, at + 2), 16));
      let area = 0;
      for (let at = 0; at < data.length; at += 4)
        if (parts.every((part, index) => Math.abs(data[at + index] - part) < 6)) area++;
      return area;
    });
  }, TINTS);
  // A region's name and plaque alone come to far less.
  expect(Math.min(...areas)).toBeGreaterThan(400);
  await page.evaluate(() => Object.assign(table, { viewer: undefined }).show());
  await target(page, 13).tap();
  expect(await page.locator('.empires-touched').textContent()).toBe('North Africa · Africa');
});
