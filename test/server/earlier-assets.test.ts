import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withEarlierAssets } from '../../cli/server/earlier-assets.ts';
import { scratchFolder } from '../authoring/scratch.ts';

const build = (number: number) =>
  new Map([`/assets/${number}.js`, '/index.html'].map((path) => [path, { body: Buffer.from(`${number}`) }]));

test("a server goes on serving the assets of its last five builds, and only the newest one's page", () => {
  const folder = scratchFolder();
  let files;
  for (const number of [1, 2, 3, 4, 5, 1, 6])
    files = withEarlierAssets(build(number), folder, expect.unreachable);
  expect(Object.fromEntries([...files].map(([path, { body }]) => [path, `${body}`]))).toEqual({
    '/index.html': '6',
    ...Object.fromEntries([1, 3, 4, 5, 6].map((number) => [`/assets/${number}.js`, `${number}`])),
  });
  expect(readdirSync(folder)).toHaveLength(5);
});

test('a damaged copy is logged, and costs the newest build nothing', () => {
  const folder = scratchFolder({ '1-earlier.v1': 'damaged' });
  const lines = [];
  expect(withEarlierAssets(build(1), folder, (line) => lines.push(line))).toEqual(build(1));
  expect(lines).toEqual([expect.stringContaining(folder)]);
});
