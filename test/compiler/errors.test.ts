import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CompileError } from '../../src/compiler/compile-error.ts';
import { translateGame } from '../../src/compiler/translate.ts';
import { gameWith, writeRules, writeScratchFile } from './scratch-game.ts';

const PREAMBLE = `import { counter } from './counter.ts';
const State = struct({ n: uint(9), big: bits(8), list: array(uint(9), 2), rows: array(array(uint(9), 2), 2) });
const TABLE = [1, 2]; const ROWS = [[1], [2]]; const MIXED = [1, 2n]; const HALF = 0.5; let calls = 0;
function loop(n) { return n > 0 ? loop(n - 1) : 0; }
const adder = (n) => (m) => n + m; const addTwo = adder(2); const n = 7;
function clear(list) { list[0] = 0; }
function rowOf(state) { return state.rows[0]; }
function keep(box, list) { box.list = list; }`;
const LINE = PREAMBLE.split('\n').length + 2;

writeScratchFile('export let counter = 0;', 'counter.ts');

function errorOf(file: string) {
  try {
    translateGame(file);
  } catch (error) {
    if (error instanceof CompileError) return error;
    throw error;
  }
  return undefined;
}

const rulesWith = (member: string) =>
  writeRules(`${PREAMBLE}\n${gameWith(`state: State, ${member}`).replace(/\n/g, '')}`, 'countersign');

test.each<[string, RegExp, number?]>([
  ['s.n = s.n / 2;', /fractions.*div\(a, b\)/],
  ['s.n = Math.floor(s.n / 2);', /Math.floor.*div\(a, b\)/],
  ['s.n = s.n * HALF;', /0.5 is not a whole number/],
  ['s.n = s.n + 2 ** 53;', /not a whole number within/],
  ['s.n = s.n % 0;', /divides by zero/],
  ['s.n = s.n ** 2;', /only constants/],
  ['s.big = -1n;', /-1n is outside/],
  ['s.big = s.big + (1n << 256n);', /outside 0 to 2\^256/],
  ['s.big = ~s.big;', /negative.*a & ~b/],
  ['s.big = ~s.big & -s.big;', /negative/],
  ['s.big = s.big >>> 1n;', /doesn't work on bigint/],
  ['s.big = s.big + s.n;', /number where bigint is needed.*BigInt\(\)/],
  ['s.n = draw(s.n, 0, 6) + only(s.big);', /Inside `only\(s.big\)`.*BigInt\(\)/],
  ['if (s.n) s.n = 1;', /truthiness.*count !== 0/],
  ['s.n = s.n || 1;', /truthiness/],
  ['if (!s.big) s.n = 1;', /truthiness/],
  ['if (s.n == 1) s.n = 2;', /Use `===`/],
  ['s.n = s.n ?? 1;', /no undefined or null/],
  ['s.n = undefined;', /undefined has no form/],
  ['let x; x = 1;', /starts as undefined/],
  ['var x = 1;', /no `var`/],
  ['let x = 1; x = true;', /boolean where number is needed/],
  ['if (s.list === s.rows[0]) s.n = 1;', /same one.*Compare their parts/],
  ['s.n = TABLE[2];', /doesn't exist in this constant/],
  ['s.n = s.list[-1];', /negative/],
  ['s.n = MIXED[s.n];', /one type/],
  ['s.n = s.missing;', /no field `missing`/],
  ['s.n = s[s.n > 0 ? "n" : "big"];', /picks a field at run time/],
  ['TABLE[0] = 1;', /changes a constant table/],
  ['const row = ROWS[s.n]; row[0]++;', /changes a constant table/],
  ['clear(TABLE);', /changes a constant table/, 7],
  ['s.list = TABLE;', /\[\.\.\.TABLE\]/],
  ['s.list.push(1);', /no `push`.*filled/],
  ['s.list.length = 1;', /length is fixed/],
  ['s.rows = filled(2, s.list);', /same object in every place/],
  ['calls++;', /module-level variable/],
  ['s.n = counter;', /module-level variable/],
  ['s.n = nowhere;', /not defined/],
  ['s.n = loop(s.n);', /calls itself.*loop/, 5],
  ['s.n = addTwo(1);', /`n` is captured by a closure/, 6],
  ['const f = () => 1;', /no closures/],
  ['s.n = rowOf()[0];', /`state` would be undefined/],
  ['s.n = clear(s.list);', /returns nothing/],
  ['s.n = Math.random();', /`isChance` and `roll`/],
  ['s.n = Date.now();', /no clock/],
  ['console.log(s.n);', /no form on chain/],
  ['const seen = new Set();', /outside the rules subset/],
  ['try { s.n = 1; } catch {}', /outside the rules subset/],
  ['outer: for (;;) break outer;', /outside the rules subset/],
  ['switch (s.n) { case 0: s.n = 1; case 1: s.n = 2; }', /falls through/],
  ['for (;;) switch (s.n) { case 0: if (s.big > 0n) break; continue; }', /both `continue` and a `break`/],
  ['refuse("a reason of more than thirty-two characters");', /at most 32/],
  ['prove("unknown", [1n]);', /no circuit "unknown"/],
  ['s.n = 1 +;', /Fix the syntax/],
])('`%s` is a compile error at its line, with a remedy', (statement, message, line = LINE) => {
  const file = rulesWith(`step(s) { ${statement} return s; }`);
  expect(errorOf(file)).toMatchObject({ file, line, message: expect.stringMatching(message) });
});

test.each<[string, number?]>([
  ['awaited(s) { s.n++; return 1; }'],
  ['out(s) { const { list } = s; list[0] = 1; return 0; }'],
  ['outcome(s) { for (const row of s.rows) row[0] = 1; return [1, 1]; }'],
  ['isSealed(s) { rowOf(s)[0] = 1; return true; }'],
  ['isChance(s) { const box = { ...s }; box.list[0] = 1; return true; }, roll: (s) => s'],
  ['proof(s) { const box = { list: [1] }; keep(box, s.list); box.list[0] = 1; return noProof(); }'],
  [
    'check(s) { let list = [1]; for (let i = 0; i < 2; i++) { list[0] = 1; list = s.list; } return accept(); }',
  ],
  ['input: State, check(s, seat, input) { clear(seat > 0 ? [1] : input.list); return accept(); }', 7],
])('a function that only reads may not change its arguments: %s', (member, line = LINE) => {
  expect(errorOf(rulesWith(member))).toMatchObject({
    line,
    reason: expect.stringMatching(/changes an argument/),
  });
});

test('a function that only reads may change what it made, even through a function that step uses on the state', () => {
  const file = rulesWith(`step(s) { clear(rowOf(s)); return s; },
    awaited(s) { const own = copy(State, s); clear(rowOf(own)); const list = [...s.list]; clear(list); return 1; },
    out(s) { const box = { list: [1] }; keep(box, s.list); return box.list[0]; }`);
  expect(errorOf(file)).toBeUndefined();
});

test.each<[string, RegExp]>([
  ['awaited: (s) => s.n > 0', /`awaited` returns boolean. Return number/],
  ['step(s) { s.n = 1; }', /`step` returns void. Return the state/],
  ['check: undefined', /has no `check`/],
  ['seats: 9', /Loading it fails: scratch asks for 9 seats/],
  ['input: oneOf("größer")', /printable ASCII/],
])('a game with %s is refused', (member, message) => {
  expect(errorOf(rulesWith(member))?.message).toMatch(message);
});

test("the manual's example compiles", () => {
  const manual = readFileSync(new URL('../../docs/rules-subset.md', import.meta.url), 'utf8');
  const example = /```ts\n(.*?)```/s.exec(manual)?.[1];
  const game = gameWith("awaited: ({ n }) => bonusOf(n > 0 ? 'large' : 'small', n)");
  expect(translateGame(writeRules(`${example}\n${game}`)).referee).toContain('function _bonusOf(');
});

test('a file that exports no game is refused', () => {
  expect(errorOf(writeRules('export const x = 1;'))?.message).toMatch(/exports no game/);
});

test('a change to the rules is seen by the next translation', () => {
  const source = (share: number) => {
    const text = `import { accept, bool, defineGame, struct, uint } from 'countersign';
      ${gameWith(`outcome: () => [${share}, 1]`)}`;
    return translateGame(writeScratchFile(text, 'changing.ts')).referee;
  };
  expect(source(4321)).toContain('4321');
  expect(source(8765)).toContain('8765');
});
