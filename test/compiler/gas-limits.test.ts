import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allowanceOf, INSPECT_GAS, TRANSACTION_GAS } from '../../cli/referee/gas-limits.ts';
import { IMPORTS, scratchFolder } from '../authoring/scratch.ts';
import { runCommand } from '../support/command.ts';
import { gameWith } from './scratch-game.ts';

test("inspect is held to the adjudicator's own figure", () => {
  const source = readFileSync(new URL('../../channel/contracts/Disputes.sol', import.meta.url), 'utf8');
  expect(Number(/INSPECT_GAS = ([\d_]+)/.exec(source)[1].replaceAll('_', ''))).toBe(INSPECT_GAS);
});

test('a step leaves room in its transaction for its state and for inspecting the next', () => {
  const [small, large] = [10, 10_000].map((bytes) =>
    allowanceOf({ name: 'step', args: [new Uint8Array(bytes), []] }),
  );
  expect(small).toBeLessThan(TRANSACTION_GAS - INSPECT_GAS);
  expect(small - large).toBeGreaterThan(40 * 10_000);
});

test('build refuses a game whose state is too large to inspect, with the figure and the remedy', async () => {
  const rules = `${IMPORTS} const State = array(array(uint(254), 4000), 3);
    ${gameWith('state: State, setup: () => blank(State)')}`;
  const { status, stderr } = await runCommand(['build', scratchFolder({ 'rules.ts': rules })]);
  expect(stderr).toMatch(/inspect takes \d,\d{3},\d{3} gas and gets 2,000,000 on chain.*Shrink the state/);
  expect(status).toBe(1);
});
