import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../../cli/files/package-paths.ts';
import { LOOKS } from '../../../games/empires/looks.ts';
import { startBareTable } from '../../view/bare-table.ts';

let table: Awaited<ReturnType<typeof startBareTable>>;
beforeAll(async () => {
  table = await startBareTable(join(import.meta.dirname, 'page/main.ts'));
});
afterEach(async () => {
  await table.closePages();
  expect(table.problems.splice(0)).toEqual([]);
});
afterAll(() => table?.stop());

async function sitDown(settings = {}) {
  const page = await table.open({}, { reducedMotion: 'reduce' });
  await page.context().route('**/circuits/empires/*', (route) => {
    const file = new URL(route.request().url()).pathname.split('/').at(-1);
    return route.fulfill({ path: join(PACKAGE_ROOT, 'build/games/empires/circuits', file) });
  });
  await page.evaluate(`sitDown(${JSON.stringify(settings)})`);
  return page;
}

test('a plan outlasts a reload where the page gives showSession a place for drafts', async () => {
  const page = await sitDown();
  await page.locator('[data-action=deploy]:enabled').click();
  await page.locator('[data-legal]').first().click({ force: true });
  const planned = page.locator('[data-target][aria-label*="of them new"]');
  const before = await planned.getAttribute('aria-label');
  await page.reload();
  await page.evaluate('sitDown({})');
  expect(await planned.getAttribute('aria-label')).toBe(before);
});

test('the general view names a seat that has sealed, and leaves the other’s choices as they are', async () => {
  const page = await sitDown({ isGeneral: true });
  const planning = (round: number) =>
    expect.poll(() => page.evaluate(`isPlanning(${round})`), { timeout: 60_000 }).toBe(true);
  // A seat has a secret of its own only from the second round on.
  await planning(0);
  await page.evaluate('Promise.all([0, 1].map(seal))');
  await planning(1);
  const choices = await page.locator('.general-choices').elementHandle();
  expect(await page.title()).toBe('');
  await page.evaluate('seal(1)');
  await expect.poll(() => page.title(), { timeout: 30_000 }).toBe(`${LOOKS[1].name} has sealed a move.`);
  expect(await choices.evaluate(({ isConnected }) => isConnected)).toBe(true);
});
