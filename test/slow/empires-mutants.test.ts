import { expect, test } from 'vitest';
import empires from '../../games/empires/rules.ts';
import { circuitFile, FORGERIES } from '../empires/forgeries.ts';
import { mutantsOf } from '../support/circuit.ts';

const mutants = Object.entries(empires.circuits).flatMap(([circuit, names]) =>
  mutantsOf(circuitFile(circuit), names).map((mutant) => [circuit, mutant.guard, mutant] as const),
);

test.concurrent.each(mutants)('a forgery gets through %s without %s', async (circuit, _, mutant) => {
  const weakened = await mutant.load();
  const forgeries = Object.values(FORGERIES).filter(({ claim }) => claim.circuit === circuit);
  const verdicts = await Promise.all(forgeries.map(({ claim, witness }) => weakened.accepts(claim, witness)));
  expect(verdicts).toContain(true);
  expect(verdicts).toContain(false);
});
