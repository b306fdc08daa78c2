import { expect, test } from 'vitest';
import { TICK_MS } from '../../channel/network/carrier.ts';
import { Silence } from '../../channel/network/silence.ts';

function silentFor(seconds) {
  const silence = new Silence();
  for (let passed = TICK_MS; passed <= 1000 * seconds; passed += TICK_MS) silence.tick();
  return silence;
}

test.each([
  [3, { isDoubtful: false, isGone: false }],
  [4, { isDoubtful: true, isGone: false }],
  [7, { isDoubtful: true, isGone: false }],
  [8, { isDoubtful: true, isGone: true }],
])('a path gives way to the next after 4 silent seconds, and is gone after 8: at %i', (seconds, expected) => {
  expect(silentFor(seconds)).toMatchObject(expected);
});
