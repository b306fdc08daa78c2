import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCommand } from '../support/command.ts';
import { countingRules, scratchFolder } from './scratch.ts';

/** As after an install with no optional dependencies. */
const HIDE_ANVIL = `
const Module = require('node:module');
const resolve = Module._resolveFilename;
Module._resolveFilename = (name, ...rest) => resolve(name.replace('@foundry-rs/anvil-', '@absent/anvil-'), ...rest);`;

test('a missing anvil is named, and is no fault of the game', async () => {
  const folder = scratchFolder({ 'rules.ts': countingRules(), 'hide-anvil.cjs': HIDE_ANVIL });
  const { status, stdout, stderr } = await runCommand(['test', folder, '--games', '1'], {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, 'hide-anvil.cjs'))}` },
  });
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(/anvil for \S+ is not installed/);
});
