import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, win32 } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { compileCircuit, compilerCall } from '../../src/proving/circom.ts';

test('the compiler gets forward slashes, and each drive as a folder', () => {
  const { args, preopens } = compilerCall(
    'D:\\my game\\move.circom',
    'C:\\Temp\\out',
    ['\\\\nas\\code\\lib'],
    win32,
  );
  expect(args.filter((arg) => !arg.startsWith('-'))).toEqual([
    '/D/my game/move.circom',
    '/C/Temp/out',
    '/nascode/lib',
  ]);
  expect(preopens).toEqual({ '/D/': 'D:\\', '/C/': 'C:\\', '/nascode/': '\\\\nas\\code\\' });
});

test("a circuit compiles where Node's relative paths have backslashes", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-windows-'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const [preload, file] = [join(folder, 'windows.cjs'), join(folder, 'zero.circom')];
  writeFileSync(preload, `const path = require('node:path'); path.relative = path.win32.relative;`);
  vi.stubEnv('NODE_OPTIONS', `--require ${JSON.stringify(preload)}`);
  // The comment keeps it out of the cache.
  const source =
    'pragma circom 2.0.0; include "circomlib/circuits/comparators.circom"; component main = IsZero();';
  writeFileSync(file, `${source} // ${randomUUID()}\n`);
  expect((await compileCircuit(file)).signals).toEqual(['out']);
});
