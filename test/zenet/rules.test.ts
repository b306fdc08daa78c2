import { expect, test } from 'vitest';
import guide from '../../games/zenet/guide.ts';
import notation from '../../games/zenet/notation.ts';
import zenet from '../../games/zenet/rules.ts';
import secrets from '../../games/zenet/secrets.ts';
import { squaresOf } from '../../games/zenet/squares.ts';
import { prepareChoice, seededEntropy } from '../../src/index.ts';
import { standpointOf } from '../circuits/standing.ts';
import { kit, positionWith, setOf } from './positions.ts';

const visible = (from) => ({ kind: 'move', from, hidden: false });
const hidden = (from) => ({ kind: 'move', from, hidden: true });
const replay = (moves) => [...notation.replay(JSON.stringify({ moves }), seededEntropy(1))][0];

function play(position, choice) {
  const known = positionWith(position);
  known.state.hiddenCount[1] = position.enemyHides ?? 0;
  const { input, opening } = secrets.conceal(known, choice, seededEntropy(1));
  expect(zenet.check(known.state, 0, input)).toBe('');
  const after = zenet.step(structuredClone(known.state), [input, input]);
  const step = { before: { state: known.state }, after: { state: after }, inputs: [input] };
  const [own, enemy] = after.visible.map(squaresOf);
  const { phase, mover, off } = after;
  return {
    own,
    enemy,
    hidden: squaresOf(opening.hidden),
    phase,
    mover,
    off,
    ...guide.describe(step, ['A', 'B']),
  };
}

test("the original's sample game gives its published values", () => {
  const moves = [
    [9, 3],
    [10, 2],
    [7, 2],
    [12, 3],
    [10, 5],
    [15, 3, true],
  ].map(([from, distance, isHidden]) => ({
    throw: distance,
    from,
    hidden: isHidden,
  }));
  const rows = [0, 1, 2, 3, 4, 5, 6].map((count) => {
    const { report } = replay(moves.slice(0, count));
    return [report.visible.flat(), report.visible[1], ...report.hidden].map((squares) =>
      Number(setOf(squares)),
    );
  });
  expect(rows).toEqual([
    [1023, 682, 0, 0],
    [2815, 682, 0, 0],
    [2815, 2218, 0, 0],
    [3007, 2218, 0, 0],
    [959, 170, 0, 16384],
    [447, 170, 16384, 16384],
    [447, 170, 131072, 16384],
  ]);
  const { report, steps } = replay([...moves.slice(0, 3), { throw: 3, from: 6 }, moves[3]]);
  expect(report).toMatchObject({ refused: { at: 3, reason: 'protected' }, next: 1 });
  expect(notation.print(steps.at(-1).after)).toContain(
    ' 1 X O X O X O . O X X 10\n20 . . . . . + . . O . 11',
  );
});

test.each([
  ['no-piece', { own: [3] }, visible(4)],
  ['no-piece', { own: [16] }, hidden(16)],
  ['no-piece', { own: [3] }, visible(-1)],
  ['overshoot', { own: [25, 28] }, visible(25)],
  ['overshoot', { own: [28, 30] }, visible(28)],
  ['own-piece', { own: [16], hidden: [18], enemy: [18, 19] }, visible(16)],
  ['own-piece', { own: [26], hidden: [15], distance: 1 }, visible(26)],
  ['safe', { own: [24], enemy: [25, 26] }, visible(24)],
  ['protected', { hidden: [16], enemy: [16, 18, 19] }, hidden(16)],
  ['ambush-blocked', { hidden: [16], enemy: [16, 18] }, hidden(16)],
  ['must-move', { hidden: [16] }, { kind: 'pass' }],
  ['nothing-to-answer', { hidden: [16] }, { kind: 'answer' }],
  ['must-answer', { hidden: [16], landed: 20 }, hidden(16)],
])('a choice is refused as %s, in words too: %j', (reason, position, choice) => {
  expect(prepareChoice(standpointOf(kit, positionWith(position)), choice, seededEntropy(1))).toEqual({
    refused: reason,
  });
  expect(guide.reasons[reason]).toMatch(/\.$/);
});

test.each([
  ['wrong-throw', { own: [3] }, { kind: 'visible', from: 3, distance: 3 }],
  ['wrong-throw', { own: [3] }, { kind: 'visible', from: 3, distance: 2, again: true }],
  ['must-move', { own: [3] }, { kind: 'pass' }],
  ['no-piece', { own: [3] }, { kind: 'quiet' }],
  ['no-piece', { hidden: [20], enemy: [14] }, { kind: 'disclosed', from: 12, distance: 2 }],
  ['needless-disclosure', { hidden: [16] }, { kind: 'disclosed', from: 16, distance: 2 }],
  ['unused-field', { hidden: [25] }, { kind: 'pass', again: true }],
])('the public check refuses an input as %s (case %#)', (reason, position, move) => {
  const input = { from: 0, distance: 0, again: false, ...move };
  expect(zenet.check(positionWith(position).state, 0, input)).toBe(reason);
  expect(guide.reasons[reason]).toMatch(/\.$/);
});

test.each([
  ['a swap', { own: [3], enemy: [5] }, visible(3), { own: [5], enemy: [3], mover: 1, short: '3×5' }],
  ['a swap on 15', { own: [13], enemy: [15] }, visible(13), { own: [], hidden: [15], enemy: [13] }],
  [
    'an ambush from 15',
    { hidden: [15], enemy: [17] },
    hidden(15),
    { hidden: [17], enemy: [15], phase: 'throw' },
  ],
  [
    'a quiet move',
    { hidden: [15], distance: 4 },
    hidden(15),
    { hidden: [19], spoken: 'A moves a hidden piece. A throws again.' },
  ],
  ['a landing on 26', { hidden: [24] }, hidden(24), { own: [26], hidden: [] }],
  [
    'the water',
    { own: [26], enemy: [15, 16], distance: 1 },
    visible(26),
    { hidden: [15], enemy: [15, 16], mover: 0 },
  ],
  ['bearing off', { own: [26], distance: 5 }, visible(26), { own: [], off: [1, 0], short: '26–off' }],
  [
    'a pass on a 4',
    { own: [30], distance: 4 },
    { kind: 'pass' },
    { mover: 1, spoken: 'A has no move with a 4, and passes.' },
  ],
  ['a pass on a private throw', { hidden: [25] }, { kind: 'pass' }, { spoken: 'A has no move, and passes.' }],
  ['a landing among hidden pieces', { own: [14], enemyHides: 1 }, visible(14), { phase: 'answer' }],
  ['a swap among hidden pieces', { own: [14], enemy: [16], enemyHides: 1 }, visible(14), { phase: 'throw' }],
  [
    'a hit',
    { hidden: [20], enemy: [20], landed: 20, distance: 4 },
    { kind: 'answer' },
    { own: [16], hidden: [], mover: 1 },
  ],
  [
    'a miss',
    { hidden: [21], enemy: [20], landed: 20 },
    { kind: 'answer' },
    { own: [], hidden: [21], mover: 0 },
  ],
])('%s does what the rule sheet says', (_, position, choice, expected) => {
  expect(play(position, choice)).toMatchObject(expected);
});
