// What a player's own run of a private rule is given must be what its circuit is given.
import { expect, test } from 'vitest';
import { bool, defineGame, hide, seededEntropy, struct, uint } from '../../src/index.ts';

const { rule } = hide({ secret: struct({ n: uint(3) }) });

const gameWith = (more) =>
  defineGame({
    name: 'probe',
    seats: 2,
    state: struct({ bonus: uint(3), gold: uint(3) }),
    input: struct({ isRich: bool }),
    privately: { look: rule({ when: () => true, ...more }) },
  });

test('a rule sees no fact that its schema leaves out', () => {
  const { secrets } = gameWith({
    facts: struct({ bonus: uint(3) }),
    factsOf: (state) => state,
    run: (_, facts) => ({ told: { isRich: 'gold' in facts } }),
  });
  const known = { state: { bonus: 1, gold: 3 }, seat: 0, opening: secrets.nothing };
  expect(secrets.conceal(known, { kind: 'look' }, seededEntropy(1)).input).toEqual({ isRich: false });
});

test('a field that `tells` names twice is one signal', () => {
  const { circuits } = gameWith({ tells: ['isRich', 'isRich'], run: () => ({}) });
  expect(circuits.look).toEqual(['commitment', 'next', 'told.isRich[0]']);
});
