import { expect, test } from 'vitest';
import { generalNotation } from '../../src/general/notation.ts';
import {
  accept,
  array,
  bits,
  blank,
  bool,
  copy,
  decode,
  defineGame,
  defineGuide,
  encode,
  isBlank,
  legalChoices,
  list,
  nullable,
  openingPosition,
  playStep,
  randomValue,
  seededRandom,
  struct,
  tagged,
  uint,
} from '../../src/index.ts';
import { allValues, countValues } from '../../src/schema/enumerate.ts';

const Move = tagged({
  bid: { count: uint(2), face: uint(1) },
  liar: {},
  show: { dice: list(bool, 2), spare: nullable(bool) },
});
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');

const game = defineGame({
  name: 'bluff',
  seats: 2,
  state: struct({ moves: list(Move, 3), rows: array(array(bool, 1), 2) }),
  input: Move,
  setup: () => ({ moves: [], rows: Array(2).fill([false]) }),
  awaited: () => 1,
  check: () => accept(),
  step: (state, [move]) => ({ moves: [...state.moves, move], rows: [state.rows[0], state.rows[0]] }),
  outcome: () => [1, 1],
});

test('a head comes first, then what it announces, then zeros', () => {
  expect(hex(encode(Move, { kind: 'bid', count: 2, face: 1 }))).toBe('28');
  expect(hex(encode(Move, { kind: 'liar' }))).toBe('40');
  expect(hex(encode(Move, { kind: 'show', dice: [true], spare: false }))).toBe('9a');
  expect(hex(encode(list(bits(8), 2), [7n]))).toBe('400700');
  expect(hex(encode(nullable(bits(8)), 7n))).toBe('8007');
});

test('the listed values are just those that decode, in the order of their encodings', () => {
  const decodable = Array.from({ length: 256 }, (_, byte) => {
    try {
      return [decode(Move, Uint8Array.of(byte))];
    } catch {
      return [];
    }
  }).flat();
  expect(allValues(Move)).toEqual(decodable);
  expect(countValues(Move)).toBe(6 + 1 + 7 * 3);
  expect(decodable.filter((move) => isBlank(Move, move))).toEqual([blank(Move)]);
  expect(blank(Move)).toEqual(decodable[0]);
  expect(legalChoices({ game }, { state: blank(game.state), seat: 0, opening: undefined })).toEqual(
    decodable,
  );
});

test('a random value is of any kind, and a copy of it shares nothing', () => {
  const random = seededRandom('moves');
  const moves = Array.from({ length: 30 }, () => randomValue(Move, random));
  expect(new Set(moves.map(({ kind }) => kind)).size).toBe(3);
  const twins = copy(list(Move, 30), moves);
  expect(twins).toEqual(moves);
  for (const [at, twin] of twins.entries()) expect(twin.dice ?? twin).not.toBe(moves[at].dice ?? moves[at]);
});

test('a copy keeps a field that has another form in each kind', () => {
  const Either = tagged({ row: { x: array(bool, 2) }, box: { x: struct({ y: bool }) } });
  for (const value of [
    { kind: 'row', x: [true, false] },
    { kind: 'box', x: { y: true } },
  ])
    expect(copy(Either, value)).toStrictEqual(value);
});

test.each([
  [{ kind: 'call' }, 'kind is call, not one of bid, liar, show.'],
  [{ kind: 'liar', count: 0 }, "The value has the field count, which a liar doesn't have."],
  [{ kind: 'show', dice: [true, true, true], spare: null }, 'dice is not an array of at most 2 items.'],
  [{ kind: 'show', dice: [] }, 'spare is undefined, not true or false.'],
])('%j is outside its schema', (move, message) => {
  expect(() => encode(Move, move)).toThrow(message);
});

test.each([
  [{ kind: 'liar' }, 'liar'],
  [{ kind: 'bid', count: 2, face: 1 }, 'bid (count 2, face 1)'],
  [{ kind: 'show', dice: [true, false], spare: null }, 'show (dice (yes, no))'],
])('%j is in the move list as "%s", and can be scripted', (input, short) => {
  const played = playStep(game, openingPosition(game, {}, 2), [{ ...blank(game.stepInput), input }]);
  expect(defineGuide(game).describe(played, ['Ann', 'Ben'])).toMatchObject({ short });
  const [{ report }] = generalNotation(game).replay(JSON.stringify({ steps: [{ input }] }));
  expect(report.state.moves).toEqual([input]);
});

test('a state never holds one object in two places, since the chain decodes two', () => {
  const opening = openingPosition(game, {}, 2);
  const { after } = playStep(game, opening, [blank(game.stepInput)]);
  for (const { state } of [opening, after]) expect(state.rows[0]).not.toBe(state.rows[1]);
});
