import { expect, test } from 'vitest';
import { shownNames } from '../../channel/model/names.ts';

test.each(['', '   ', '\u200b', '\u3164', '\u2800', '\u0301\u202e'])(
  'the blank name %j shows as its seat',
  (name) => {
    expect(shownNames(['Ann', name])).toEqual(['Ann', 'Player 2']);
  },
);

test('names that look alike are numbered, and an open seat has none', () => {
  expect(shownNames(['Ann', 'a\u200bnn', undefined, 'Ａｎｎ'])).toEqual([
    'Ann',
    'a\u200bnn 2',
    '',
    'Ａｎｎ 3',
  ]);
  expect(shownNames(['Player 2', ''])).toEqual(['Player 2', 'Player 2 2']);
});
