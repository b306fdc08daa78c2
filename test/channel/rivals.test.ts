import { expect, test } from 'vitest';
import { rivalries, rivalryText, seriesText } from '../../channel/display/rivals.ts';
import { bareStanding } from '../../channel/model/standing.ts';

/** Ann plays at this device. */
function game(id, names, shares, more = {}) {
  const outcome = shares && { kind: 'rules', shares };
  return { id, standing: { ...bareStanding('over', names), mine: [names.indexOf('Ann')], outcome, ...more } };
}

const ABORTED = { outcome: { kind: 'abort', shares: [1, 1] } };
const GAMES = [
  game('a', ['Ann', 'Ben'], [1, 0], { nextTable: 'b' }),
  game('b', ['Ben', 'Ann'], [1, 1], { nextTable: 'c' }),
  game('c', ['Ann', 'Ben'], undefined, { ...ABORTED, nextTable: 'd' }),
  game('d', ['Ben', 'Ann'], [0, 1]),
  game('apart', ['Ann', 'Ben'], [0, 1]),
  game('running', ['Ann', 'Ben']),
  game('hot seat', ['Ann', 'Ben'], [1, 0], { mine: [0, 1] }),
  game('three', ['Ann', 'Ben', 'Cleo'], [0, 0, 1], { nextTable: 'three again' }),
  game('three again', ['Cleo', 'Ann', 'Ben'], [1, 0, 0]),
];
const series = (id) =>
  seriesText(
    GAMES.find((one) => one.id === id),
    GAMES,
  );

test('a series follows the players round the seats, and counts only its own decided games', () => {
  expect(series('d')).toBe('Series: Ben ½, Ann 2½');
  expect(series('apart')).toBe('Series: Ann 0, Ben 1');
  expect(series('three again')).toBe('Series: Cleo 2, Ann 0, Ben 0');
  expect(series('running')).toBe('');
});

test('a record counts the decided games that one person played here', () => {
  expect([...rivalries(GAMES)].map(([name, record]) => `${name}: ${rivalryText(record)}`)).toEqual([
    'Ben: 2 won, 1 drawn, 1 lost',
    'Cleo: 0 won, 2 lost',
  ]);
});
