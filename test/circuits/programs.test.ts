// A circuit accepts exactly what its function accepts, and tells exactly what that tells.
import { expect, test } from 'vitest';
import { FIELD_MODULUS, randomValue, seededRandom } from '../../src/index.ts';
import { allValues } from '../../src/schema/enumerate.ts';
import { ALL_FORMS, randomFunction, SKETCH } from './grammar.ts';
import { bothWays } from './private-game.ts';

const { CIRCUIT_SEED = 'circuits', CIRCUIT_PROGRAMS = '10' } = process.env;
const FORMS_IN_ONE = 4;
const random = seededRandom(CIRCUIT_SEED);
const argsFor = ({ schemas }) => schemas.map((schema) => randomValue(schema, random));
const shown = (args) => JSON.stringify(args, (_, value) => (typeof value === 'bigint' ? `${value}n` : value));

/** Whether the function accepts. */
function expectAlike(program, args) {
  const told = program.told(args);
  expect(program.cheat.outcome(program.inputsOf(args)), `${program.source}\non ${shown(args)}`).toEqual(told);
  return told !== undefined;
}

const groups = Array.from({ length: Math.ceil(ALL_FORMS.length / FORMS_IN_ONE) }, (_, group) =>
  ALL_FORMS.filter((_, at) => at % Math.ceil(ALL_FORMS.length / FORMS_IN_ONE) === group),
);

/** Undefined for a function that its ranges alone show never to accept. */
function compiled(source: string) {
  try {
    return bothWays([source], SKETCH)[0];
  } catch (error) {
    if (/never returns a result/.test(error.message)) return undefined;
    throw new Error(source, { cause: error });
  }
}

test('random functions, with every form among them, mean the same as circuits', { timeout: 0 }, () => {
  const forms = [...groups, ...Array(Number(CIRCUIT_PROGRAMS))];
  const programs = forms.flatMap((own) => {
    const program = compiled(randomFunction(random, own));
    return program ? [Array.from({ length: 16 }, () => expectAlike(program, argsFor(program)))] : [];
  });
  const verdicts = programs.flat();
  expect(programs.length / forms.length).toBeGreaterThan(0.8);
  expect(verdicts.filter(Boolean).length / verdicts.length).toBeGreaterThan(0.5);
  expect(verdicts).toContain(false);
});

test('no changed hint or signal gets a false result, or any result for a refused choice', {
  timeout: 0,
}, () => {
  for (let left = Math.ceil(Number(CIRCUIT_PROGRAMS) / 5); left > 0; left--) {
    const program = compiled(randomFunction(random));
    const args = program && argsFor(program);
    for (const outcome of program?.cheat.tampered(program.inputsOf(args)) ?? [])
      expect(outcome, program.source).toEqual(program.told(args));
  }
});

const OPERATORS = ['+', '-', '*', '&', '|', '^', '>>', '<<', '<', '<=', '>', '>=', '===', '!==', '%'];

test('every operator is exact on every pair of small numbers and bigints', () => {
  const texts = [
    ...OPERATORS.filter((operator) => operator !== '%').map((operator) => `a ${operator} b`),
    ...[...OPERATORS, '/', '**'].map((operator) => `BigInt(a) ${operator} BigInt(b)`),
    ...['floor', 'ceil', 'trunc'].map((round) => `b === 0 ? 0 : Math.${round}(a / b)`),
    'b === 0 ? 0 : a % b',
    '(a >>> b) - 2 ** 31',
    '(a * 2 ** 30) | b',
  ];
  const functions = texts.map((text) => `({ a }, b) => ({ told: { n: Number(${text}) } })`);
  const sketch = { secret: 'a: int(-9, 9)', facts: 'int(-5, 5)', told: 'n: int(-(2 ** 31), 2 ** 31 - 1)' };
  for (const program of bothWays(functions, sketch)) {
    for (const secret of allValues(program.schemas[0]))
      for (const facts of allValues(program.schemas[1])) expectAlike(program, [secret, facts, {}]);
  }
});

const SCHEMAS = [
  'int(-2, 3)',
  "oneOf('a', 'b', 'c')",
  'bits(3)',
  'array(uint(2), 2)',
  'list(uint(2), 2)',
  'nullable(int(1, 3))',
  'tagged({ none: {}, one: { n: uint(2) }, two: { flag: bool, more: nullable(bool) } })',
  'tagged({ flag: { x: bool }, count: { x: uint(3) }, row: { x: array(bool, 2) }, box: { x: struct({ y: bool }) } })',
];

test.each(SCHEMAS)('of all words, a circuit reads from %s only its values', (schema) => {
  const [program] = bothWays(['({ value }) => ({ told: { value } })'], {
    secret: `value: ${schema}`,
    told: `value: ${schema}`,
  });
  const values = allValues(program.schemas[0]);
  const honest = new Map(
    values.map((value) => [program.inputsOf([value, {}, {}]).secret[0], program.told([value, {}, {}])]),
  );
  const beyond = [-1n, 256n, 1n << 248n, FIELD_MODULUS - 1n, (FIELD_MODULUS + 1n) / 2n];
  for (const word of [...Array.from({ length: 256 }, (_, at) => BigInt(at)), ...beyond]) {
    const inputs = { binding: 1n, secret: [word] };
    const outcome = program.cheat.outcome(inputs);
    // Bits that only another variant uses are not read, so such a word passes for the value without them.
    if (honest.has(word)) expect(outcome).toEqual(honest.get(word));
    else if (outcome)
      expect(
        [...honest].some(
          ([own, told]) => (word & own) === own && word < 256n && shown(told) === shown(outcome),
        ),
      ).toBe(/list|null|tagged/.test(schema));
    if (!honest.has(word) && !outcome && word % 16n === 15n)
      expect([...program.cheat.tampered(inputs)]).toEqual([]);
  }
});

test('the helpers that take a schema agree on values of another form, too', () => {
  const preamble = `const Row = array(uint(2), 3); const Part = struct({ row: list(uint(2), 4) });
    const Either = tagged({ none: { row: Row }, some: { row: Row } }); const Maybe = nullable(Row);`;
  const told = [
    'isBlank(Row, row)',
    'isBlank(Row, row.filter((item) => item < 2))',
    'isBlank(Part, { row, more: 1 })',
    "isBlank(Either, { kind: row.length > 2 ? 'some' : 'none', row })",
    'isBlank(Maybe, row.length > 1 ? row : null)',
    '(copy(Part, { row: [], more: row }).more.push(1), row.length > 2)',
  ];
  const functions = told.map((text) => `({ row }) => ({ told: { is: ${text} } })`);
  for (const program of bothWays(functions, {
    secret: 'row: list(uint(2), 4)',
    told: 'is: bool',
    preamble,
  })) {
    for (const secret of allValues(program.schemas[0]))
      expect(expectAlike(program, [secret, {}, {}])).toBe(true);
  }
});

test('a result outside its schema has no proof', () => {
  const told = [
    'a',
    'a - 3',
    '[a, a].slice(0, a)',
    "['x', 'y', 'z'][a]",
    "a > 1 ? { kind: 'x', n: 1 } : { kind: 'y', n: a }",
    'a > 1 ? null : [0, 9][a]',
  ];
  const schemas = [
    'uint(4)',
    'uint(4)',
    'array(uint(9), 2)',
    "oneOf('x', 'y')",
    'tagged({ x: {}, y: { n: uint(1) } })',
    'nullable(uint(3))',
  ];
  for (const [at, value] of told.entries()) {
    const [program] = bothWays([`({ a }) => ({ told: { value: ${value} } })`], {
      secret: 'a: uint(9)',
      told: `value: ${schemas[at]}`,
    });
    const verdicts = allValues(program.schemas[0]).map((secret) => expectAlike(program, [secret, {}, {}]));
    expect(new Set(verdicts)).toEqual(new Set([true, false]));
  }
});

test('a number may lie across two words', () => {
  const fields = 'first: bits(200), second: bits(250), third: array(uint(4), 90)';
  const [program] = bothWays(['(all) => ({ told: { all } })'], {
    secret: fields,
    told: `all: struct({ ${fields} })`,
  });
  for (let left = 5; left > 0; left--) {
    const args = argsFor(program);
    args[0].second |= (1n << 249n) | 0xfedcba987654321n;
    expect(expectAlike(program, args)).toBe(true);
  }
});
