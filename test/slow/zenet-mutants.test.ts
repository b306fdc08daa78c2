import { expect, test } from 'vitest';
import zenet from '../../games/zenet/rules.ts';
import { mutantsOf } from '../support/circuit.ts';
import { circuitFile, FORGERIES } from '../zenet/forgeries.ts';

// The move circuit uses every shared template, so their guards are taken out there alone.
const mutants = Object.entries(zenet.circuits).flatMap(([circuit, names]) =>
  mutantsOf(circuitFile(circuit), names)
    .filter(({ guard }) => circuit === 'move' || guard.startsWith(circuit))
    .map((mutant) => [mutant.guard, circuit, mutant] as const),
);

test.concurrent.each(mutants)('a forgery gets through without %s', async (_, circuit, mutant) => {
  const weakened = await mutant.load();
  const forgeries = Object.values(FORGERIES).filter(({ claim }) => claim.circuit === circuit);
  const verdicts = await Promise.all(forgeries.map(({ claim, witness }) => weakened.accepts(claim, witness)));
  expect(verdicts).toContain(true);
  expect(verdicts).toContain(false);
});
