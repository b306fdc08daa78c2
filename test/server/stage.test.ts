import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, it } from 'vitest';
import { withImports } from '../../cli/build/source-files.ts';
import { runStage } from '../../cli/build/stage.ts';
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
