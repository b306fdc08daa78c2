import { expect, test } from 'vitest';
import { WINDOWS } from '../../channel/index.ts';
import { secondsBetweenReadings } from '../../channel/session/reading-pace.ts';

const waiting = { claiming: false, waitingFor: 0b10, routes: ['local', 'gone'], secondsLeft: 200 };

test.each([
  ['correspondence', 'playing', {}, 60],
  ['correspondence', 'refuting', {}, 60],
  ['correspondence', 'forced', {}, 60],
  ['correspondence', 'forced', { secondsLeft: 7 }, 7],
  ['correspondence', 'forced', { routes: ['local', 'direct'] }, 2],
  ['correspondence', 'ending', { waitingFor: 0, waitingOn: 'finality' }, 60],
  ['live', 'refuting', {}, 3],
  ['live', 'funding', { routes: ['local', 'direct'] }, 1],
  ['correspondence', 'funding', {}, 60],
])('a %s seat that is %s with %o reads the chain every %i seconds', (pace, phase, change, seconds) => {
  expect(secondsBetweenReadings(WINDOWS[pace], { ...waiting, phase, ...change })).toBe(seconds);
});
