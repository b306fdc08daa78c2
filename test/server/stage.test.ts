import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { afterAll, expect, it } from 'vitest';
import { precompress } from '../../cli/build/precompress.ts';
import { withImports } from '../../cli/build/source-files.ts';
import { forgetStages, runStage } from '../../cli/build/stage.ts';
import { tryLock, withLock } from '../../cli/files/lock.ts';

const root = mkdtempSync(join(tmpdir(), 'countersign-stage-'));
afterAll(() => rmSync(root, { recursive: true }));

function project() {
  const folder = mkdtempSync(join(root, 'project-'));
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  write('rules.ts', "import './board.js';");
  write('board.ts', 'one');
  write('view.ts', 'one');
  let runs = 0;
  const build = () =>
    runStage({
      label: 'a copy',
      output: join(folder, 'out'),
      inputs: withImports([join(folder, 'rules.ts')]),
      async make(draft) {
        runs++;
        const board = readFileSync(join(folder, 'board.ts'), 'utf8');
        writeFileSync(join(draft, 'board'), board);
        await sleep(20);
        if (board === 'broken') throw new Error('broken');
      },
    });
  return { write, build, runs: () => runs, built: () => readFileSync(join(folder, 'out/board'), 'utf8') };
}

it('builds once for many callers, and again only when an imported file changes', async () => {
  const { write, build, runs, built } = project();
  await Promise.all([build(), build(), build()]);
  write('view.ts', 'two');
  write('board.ts', 'one');
  await build();
  expect(runs()).toBe(1);
  write('board.ts', 'two');
  await build();
  expect([runs(), built()]).toEqual([2, 'two']);
});

it('keeps the last good output when a build fails', async () => {
  const { write, build, built } = project();
  await build();
  write('board.ts', 'broken');
  await expect(build()).rejects.toThrow('broken');
  await expect(build()).rejects.toThrow('broken');
  expect(built()).toBe('one');
});

it('starts on changed inputs before its settings are known, and runs again when they change or it is forgotten', async () => {
  const folder = mkdtempSync(join(root, 'project-'));
  const input = join(folder, 'input');
  let runs = 0;
  const build = (settings: () => Promise<unknown>, started = () => {}) =>
    runStage({
      label: 'nothing',
      output: join(folder, 'out'),
      inputs: [input],
      settings,
      async make() {
        runs++;
        started();
      },
    });
  writeFileSync(input, 'one');
  await build(async () => 'a');
  writeFileSync(input, 'two');
  let started = () => {};
  const late = new Promise((resolve) => {
    started = () => resolve('a');
  });
  await build(() => late, started);
  await build(async () => 'a');
  expect(runs).toBe(2);
  await build(async () => 'b');
  expect(runs).toBe(3);
  forgetStages(folder);
  await build(async () => 'b');
  expect(runs).toBe(4);
});

it('compresses a changed file again, and not only a new one', async () => {
  const [earlier, next] = [0, 1].map(() => mkdtempSync(join(root, 'page-')));
  const write = (folder: string, name: string, word: string) =>
    writeFileSync(join(folder, name), word.repeat(99));
  for (const name of ['same.js', 'changed.js']) write(earlier, name, 'one');
  await precompress(earlier);
  write(next, 'same.js', 'one');
  write(next, 'changed.js', 'two');
  await precompress(next, earlier);
  for (const file of ['same.js', 'changed.js'].map((name) => join(next, name))) {
    expect(gunzipSync(readFileSync(`${file}.gz`))).toEqual(readFileSync(file));
    expect(brotliDecompressSync(readFileSync(`${file}.br`))).toEqual(readFileSync(file));
  }
});

it('frees the lock of a process that is killed', async () => {
  const lock = new URL('../../cli/files/lock.ts', import.meta.url);
  const script = `await (await import('${lock}')).tryLock(${JSON.stringify(root)}); console.log('held'); process.stdin.resume();`;
  const holder = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', script]);
  await once(holder.stdout, 'data');
  expect(await tryLock(root)).toBeUndefined();
  const waiting = withLock(root, async () => holder.killed);
  await sleep(50);
  holder.kill('SIGKILL');
  expect(await waiting).toBe(true);
});
