import { beforeAll, expect, test } from 'vitest';
import { compileRules } from '../../src/compiler/referee.ts';
import { FIELD_MODULUS } from '../../src/index.ts';
import { inNode, type Operands, onAnvil, resultOf, writeCalculator } from './calculator.ts';
import { importGame, writeScratchFile } from './scratch-game.ts';

const MAX = 2n ** 256n - 1n;

const PREAMBLE = `
import * as other from './other.ts';
import triple, { half as halved } from './other.ts';
enum Suit { Clubs = 3, Hearts }
const Pair = struct({ n: int(-5, 5), kind: oneOf('low', 'high'), list: array(uint(7), 2) });
const PAIR = { n: 2, kind: 'high', list: [1, 2] };
const SQUARES = Array.from({ length: 300 }, (_, n) => n * n - 7);
const WIDE = [1n, 2n ** 256n - 1n, 2n ** 160n - 1n];
const RAGGED = [[], [5], [6, 7, -8]];
const MAPS = {
  small: { size: 2, links: [[1], []], flags: [true, false], scale: 0.5, name: 'a (small) "one"' },
  large: { size: 3, links: [[1, 2], [0], [0]], flags: [false, true], scale: 1.5, name: 'large' },
};
const UNITS = [{ move: 1 }, { move: 2, bonus: 3 }];
function plusOne(this: void, n = 1): number { return n + 1; }
const BY_NUMBER = { 1: 10n, 5: 50n };
function next(counter: { n: number }): number { counter.n++; return counter.n; }
function total(items: readonly number[]): number { let sum = 0; for (const item of items) sum += item; return sum; }
function first<T>(items: T[]): T { return items[0]; }
function twice(apply: (n: number) => number, n: number): number { return apply(apply(n)); }
function scaled(n: number, by = n + 1, { size } = MAPS.large): number { return n * by + size; }
const mapOf = (n: number) => (n > 0 ? MAPS.large : MAPS.small);
const many = (${[...'abcdefghijklmnopqrst'].map((name) => `${name}: number`)}) => ${[...'tsrqponmlkjihgfedcba'].join(' - ')};
`;

const OPERANDS: Operands[] = [
  { x: 0, y: 1, a: 0n, b: 1n },
  { x: 2, y: 3, a: 5n, b: 3n },
  { x: -7, y: 2, a: MAX, b: 255n },
  { x: 7, y: -33, a: 1n << 255n, b: MAX },
  { x: 2 ** 31 - 1, y: 32, a: 77n, b: 256n },
  { x: -(2 ** 31), y: -1, a: MAX - 1n, b: 2n },
];

const SAME = {
  '32-bit operators wrap':
    'return keccak(word((x * 9) & y), word((x * 9) | y), word((x * 9) ^ y), word(~(x * 9)));',
  'shifts of numbers':
    'return keccak(word(x << y), word((x * 5) >> y), word(x >>> y), word(1 << y), word(-1 >>> y));',
  'division and remainder round towards zero':
    'return keccak(word(div(x, y)), word(x % y), word(div(-7, 2)), a / b, a % b);',
  'negative zero is zero': 'const zero = -x * 0; return zero === 0 ? word([4][zero]) : 1n;',
  'the low bits of bigints': `const n = b % 300n;
    return keccak((a << n) & b, (a * a + 1n) & b, b & (1n - a), a & ~b, a & -a, a & ~5n, a >> b);`,
  'masks of sums that pass below zero or above a word': `const [p, q] = [a & 3n, (b & 3n) + 4n];
    return keccak((p - q + 8n) & 7n, b & ~(a - 1n), b & ~(a << 8n), (a * a + ~b) & 0xffffn, ((a & 1n) + (b >> 1n)) & (p - q), (p - q) & (b + p * 0n));`,
  'a field that only some rows of a table have': 'return word({ bonus: 0, ...UNITS[x & 1] }.bonus);',
  'a `this` parameter takes no argument': 'return word(plusOne(x) * 10 + plusOne());',
  'rounded quotients':
    'return keccak(word(Math.floor(x / y)), word(Math.ceil(x / y)), word(Math.trunc(x / y)), word(Math.sign(-x * 0)));',
  'a read that misses is undefined in a place that may be': `const items = [1, 2]; let best; const box = { last: null };
    if (y > 0) best = items[x]; box.last = items[y]; return keccak(word(best ?? 7), word(box.last ?? 9));`,
  'a read that misses is undefined to whoever asks': `const items = [1, 2]; const item = items[x];
    return keccak(word(item ?? 7), BigInt(items[y] === 2), word(RAGGED[x]?.[y] ?? 9), BigInt(BY_NUMBER[x] !== 10n));`,
  'a list that grows is one list under all its names': `const items = []; const holder = { items };
    for (let i = 0; i < 20; i++) (i % 2 === 0 ? items : holder.items).push(i * y); return word(total(items) + holder.items.length);`,
  'a callback that changes its array': `const items = [1, 2, 3, 4]; let seen = 0;
    items.forEach((item) => { seen = seen * 10 + item; if (item === 1) items.push(9); if (item === 2) items.splice(0, 2); });
    return word(seen);`,
  'a clone keeps one object in two places as one': `const row = [x]; const twin = structuredClone({ rows: [row, [y], row] });
    twin.rows[0][0]++; return keccak(word(twin.rows[2][0]), word(row[0]));`,
  'operands run from left to right': `const c = { n: x };
    return keccak(word(c.n - next(c) * 2 + c.n), word(total([next(c), c.n, next(c)])), word(Math.max(c.n, next(c))));`,
  'an assignment finds its place before its value': `const c = { n: 0 }; const items = [10, 20, 30, 40];
    items[next(c)] += next(c); items[c.n] = next(c); c.n += next(c);
    let i = 0; items[i++] = i++ + ++i; items[(i = 0)] -= i;
    return keccak(word(total(items)), word(items[0]), word(items[2]), word(c.n));`,
  'short circuits skip side effects': `const c = { n: 0 }; let hit = x > 0 && next(c) > 0;
    hit ||= next(c) > 1; hit &&= y < 0 || next(c) > 2;
    return word((hit ? next(c) : next(c) * 10) + c.n);`,
  'objects and arrays are references': `const p = { list: [x, y], n: 1 }; const q = p; const shallow = { ...p, n: 5 };
    const rows = [p.list, [...p.list]]; q.list[0] = 9; shallow.list[1] += 2; q.n++;
    return keccak(word(total(rows[0])), word(total(rows[1])), word(p.n + shallow.n));`,
  'blank and copy share nothing': `const all = blank(PAIRS); all[0].list[1] = 3; const twin = copy(PAIRS, all);
    twin[0].list[1] = 4; twin[1] = copy(Pair, PAIR); twin[1].n = x % 5;
    return keccak(digest(PAIRS, all), digest(PAIRS, twin), BigInt(isBlank(Pair, all[1])), BigInt(isBlank(PAIRS, all)));`,
  'a field may leave its range within a step': 'const p = blank(Pair); p.n = x * 4; return word(p.n * 3);',
  'a loop sees changes to its array, not to its variable': `let items = [1, 2, 3]; let sum = 0;
    for (let item of items) { items[2] = x; items = [0, 0, 0]; item++; sum += item; } return word(sum);`,
  'continue runs the step and the test': `const c = { n: 0 }; let sum = 0;
    for (let i = 0, j = 9; next(c) < 8 && i < j; i++, j--) { if (i === x) continue; sum += j; }
    do { if (next(c) % 2 === 0) continue; sum++; } while (c.n < 12);
    for (; c.n < 14; next(c)) sum += c.n;
    while (next(c) < 20) if (c.n === 15 + y) break;
    return word(sum * 100 + c.n);`,
  switch: `let sum = 0;
    for (let i = 0; i < 6; i++) {
      switch (i) { case 0: case 1: sum += 1; break; default: case 5: sum *= 2; break; case 3: { continue; } }
      switch (i % 3) { case 0: if (x > 0) break; sum += 7; break; case 1: sum -= y; }
    }
    return word(sum);`,
  destructuring: `const items = [x, y, 3]; [items[0], items[2]] = [items[2], items[0]];
    let [p, , q] = items; [p, q] = [q, p]; const { list: [, second], n: renamed } = PAIR;
    return keccak(word(p), word(q), word(second + renamed), word(total([1, ...items, 2, ...RAGGED[2]])));`,
  'tables of every kind': `const at = Math.abs(x) % 3; const map = MAPS[x > 0 ? 'large' : 'small'];
    let sum = 0; for (const links of map.links) sum += total(links) + links.length;
    return keccak(word(SQUARES[Math.abs(x) % 300]), WIDE[at], word(total(RAGGED[at])), word(sum + mapOf(y).size),
      BigInt(map.flags[at % 2]), BigInt(map.name === 'a (small) "one"'), BY_NUMBER[x > 0 ? 1 : 5], word(Suit.Hearts));`,
  'generic, default and function arguments, and imports': `return keccak(first([a]), word(first([x])),
    word(twice(triple, y) + twice(halved, x) + other.half(y)), word(scaled(y) + scaled(y, 2) + scaled(1, undefined, MAPS.small)));`,
  'names that Solidity reserves, and shadowed names': `const days = x, uint8 = y, $ = 1, _word = 2, Pair = 3;
    const mapping = { address: days, from: uint8, 'two words': $ };
    { const days = 5; mapping.from += days; } return word(mapping.address + mapping.from + mapping['two words'] + _word + Pair);`,
  'more variables than the stack reaches': `${[...'cdefghijklmnopqrstuv'].map((name, at) => `const ${name} = div(x, ${at + 1}) % y;`).join(' ')}
    return keccak(word(many(${[...'cdefghijklmnopqrstuv']})), word(many(${[...'vutsrqponmlkjihgfedc']})));`,
  'hashes and draws': `return keccak(poseidon3(a % ${FIELD_MODULUS}n, 1n, 2n), draw(a, 3, 6), filled(Math.abs(y), b)[0]);`,
};

/** Each of these goes wrong on the given operands. TypeScript may not notice; the chain must. */
const REVERTS: Record<string, [string, Partial<Operands>]> = {
  'a number past 2^53': ['return word(x * x * 4 + 1) & 1n;', { x: 2 ** 30 }],
  'a number that grows in a loop': [
    'let n = 1; for (let i = 0; i < x; i++) n += n; return word(n % 7);',
    { x: 60 },
  ],
  'a field that grows in a call': [
    'const c = { n: 2 ** 53 - 3 }; for (let i = 0; i < x; i++) next(c); return 0n;',
    { x: 5 },
  ],
  'a remainder by zero': ['return x % y > 0 ? 1n : 0n;', { y: 0 }],
  'a negative bigint': ['return a - b < 5n ? 1n : 0n;', { a: 1n, b: 2n }],
  'a negative number as a bigint': ['return BigInt(x) < 5n ? 1n : 0n;', { x: -1 }],
  'an over-wide sum': ['return (a + b) >> 1n;', { a: MAX, b: 1n }],
  'an over-wide product': ['return (a * b) >> 9n;', { a: MAX, b: 2n }],
  'an over-wide shift': ['return (a << b) >> b;', { a: 2n, b: 255n }],
  'two over-wide sides of &': ['return ((a << b) & (a << b)) >> b;', { a: 2n, b: 255n }],
  'a shift that is too long for JavaScript': ['return (a << b) & 1n;', { a: 1n, b: 1n << 40n }],
  'null as a number': ['return word((x > 0 ? x : null) + 1);', {}],
  'the greatest of no numbers': ['return Math.max(...RAGGED[x]) > 0 ? 1n : 0n;', {}],
  'a bigint too wide for a number': ['return word(Number(a) % 2);', { a: 2n ** 53n + 1n }],
  'an index past the end': ['return [1, 2][x] > 1 ? 1n : 0n;', { x: 2 }],
  'a negative index': ['const items = [1, 2]; items[x] = 3; return 0n;', { x: -1 }],
  'an index past a table': ['return SQUARES[x] > 1 ? 1n : 0n;', { x: 300 }],
  'an index into the next row of a table': ['return RAGGED[x][y] > 5 ? 1n : 0n;', { x: 0, y: 0 }],
  'a key that a table lacks': ['return BY_NUMBER[x] > 10n ? 1n : 0n;', { x: 2 }],
  'a value outside its schema': ['return digest(Pair, { n: x, kind: "low", list: [1, 2] });', { x: -6 }],
  'an unknown name in a schema': ['return digest(Pair, { n: x, kind: "odd", list: [1, 2] });', {}],
  'an array of the wrong length': ['return digest(Pair, { n: x, kind: "low", list: [1] });', {}],
  'a Poseidon input outside the field': ['return poseidon3(a, 0n, 0n);', { a: FIELD_MODULUS }],
  'a throw': ['if (x === 0) throw new Error("No."); return 1n;', {}],
  'a missing return': ['if (x !== 0) return 1n;', {}],
};

const results = new Map<string, { node: unknown[]; anvil: unknown[] }>();

beforeAll(async () => {
  writeScratchFile(
    'export default (n: number) => n * 3; export function half(n: number) { return n >> 1; }',
    'other.ts',
  );
  const programs = [
    ...Object.entries(SAME).map(([name, body]) => ({ name, body, operands: OPERANDS })),
    ...Object.entries(REVERTS).map(([name, [body, given]]) => ({
      name,
      body,
      operands: [{ ...OPERANDS[0], ...given }],
    })),
  ];
  const file = writeCalculator(
    `${PREAMBLE} const PAIRS = array(Pair, 2);`,
    programs.map(({ body }) => body),
  );
  const game = await importGame(file);
  const calculations = programs.flatMap(({ operands }, program) =>
    operands.map((each) => ({ ...each, program })),
  );
  const answers = await onAnvil(await compileRules(file), game, calculations);
  for (const { name } of programs) results.set(name, { node: [], anvil: [] });
  for (const [at, calculation] of calculations.entries()) {
    const result = results.get(programs[calculation.program].name);
    result?.node.push(resultOf(game, inNode(game, calculation)));
    result?.anvil.push(resultOf(game, answers[at]));
  }
});

test.each(Object.keys(SAME))('both sides agree: %s', (name) => {
  expect(results.get(name)?.node).not.toContain('fails');
  expect(results.get(name)?.anvil).toEqual(results.get(name)?.node);
});

test.each(Object.keys(REVERTS))('the referee reverts on %s', (name) => {
  expect(results.get(name)?.anvil).toEqual(['fails']);
});
