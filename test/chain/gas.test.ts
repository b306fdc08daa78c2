import { expect, test } from 'vitest';
import committed from '../../bench/gas.json' with { type: 'json' };
import { measure } from '../../bench/gas.ts';
import { typicalGas } from '../../channel/chain/gas-estimates.ts';

test('gas is what bench/gas.json says', async () => {
  const remedy = 'If the change is meant, run: npx tsx bench/main.ts gas --json > bench/gas.json';
  expect((await measure()).fields, remedy).toEqual(committed);
});

test('the costs that a player is shown lie just above the measured ones', () => {
  for (const [call, shown] of Object.entries(typicalGas(2))) {
    expect(shown / committed[call]).toBeGreaterThanOrEqual(1);
    expect(shown / committed[call]).toBeLessThan(1.1);
  }
});
