// Statements that the compiler refuses, each with what it says, and with the statement after its advice is followed.

export const PREAMBLE = `import { counter } from './counter.ts';
const State = struct({ n: uint(9), big: bits(8), list: array(uint(9), 2), rows: array(array(uint(9), 2), 2) });
const TABLE = [1, 2]; const ROWS = [[1, 2], [3, 4]]; const MIXED = [1, 2n]; const HALF = 0.5; let calls = 0;
function loop(n) { return n > 0 ? loop(n - 1) : 0; }
const adder = (n) => (m) => n + m; const addTwo = adder(2); const n = 7;
function clear(list) { list[0] = 0; }
function rowOf(state) { return state.rows[0]; }
function keep(box, list) { box.list = list; }
const LONG = Array(9000).fill(1); const HALVES = [LONG.slice(0, 4500), LONG.slice(4500)]; const HOLES = Array(2);
const ROW = { a: 1 }; const SHARING = { one: ROW, others: [ROW, { a: 2, b: 3 }] };
const APART = { one: { a: 1 }, others: [{ a: 1 }, { a: 2, b: 3 }] };`;

/** With the line of the problem, where that is in the preamble. */
export const REFUSED: [statement: string, message: RegExp, remedied: string, line?: number][] = [
  ['s.n = s.n / 2;', /fractions/, 's.n = Math.floor(s.n / 2);'],
  ['s.n = Math.round(s.n / 2);', /Math.round/, 's.n = Math.floor((s.n + 1) / 2);'],
  ['s.n = s.n * HALF;', /0.5 is not a whole number/, 's.n = div(s.n * 5, 10);'],
  ['s.n = s.n + 2 ** 53;', /not a whole number within/, 's.big = s.big + 2n ** 53n;'],
  ['s.n = s.n % 0;', /divides by zero/, 's.n = s.n % 1;'],
  ['s.big = -1n;', /-1n is outside/, 's.n = -1;'],
  ['s.big = s.big + (1n << 256n);', /outside 0 to 2\^256/, 'const words = [1n, s.big];'],
  ['s.big = 1n << (1n << 40n);', /far too wide/, 'const words = [1n, 0n];'],
  ['s.big = ~s.big;', /may be negative/, 's.big = 255n & ~s.big;'],
  ['s.big = ~s.big & -s.big;', /may be negative/, 's.big = ~s.big & -s.big & 255n;'],
  ['s.big = s.big >>> 1n;', /doesn't work on bigint/, 's.n = s.n >>> 1;'],
  ['s.big = s.big + s.n;', /number where bigint is needed/, 's.big = s.big + BigInt(s.n);'],
  ['s.n = only(s.big);', /Inside `only\(s.big\)`/, 's.n = only(Number(s.big));'],
  ['if (s.n) s.n = 1;', /truthiness/, 'if (s.n !== 0) s.n = 1;'],
  ['s.n = s.n || 1;', /truthiness/, 's.n = s.n !== 0 ? s.n : 1;'],
  ['if (s.list.at(0)) s.n = 1;', /truthiness/, 'if (s.list.at(0) !== undefined) s.n = 1;'],
  ['s.list = s.list.filter((n) => n);', /truthiness/, 's.list = s.list.filter((n) => n !== 0);'],
  ['if (s.n == 1) s.n = 2;', /may convert/, 'if (s.n === 1) s.n = 2;'],
  ['s.n = undefined;', /undefined where a value is needed/, 's.n = 0;'],
  ['var x = 1;', /only `let` and `const`/, 'let x = 1;'],
  ['const x = 1; x = 2;', /is a constant/, 'let x = 1; x = 2;'],
  ['let x = 1; x = true;', /boolean where number is needed/, 'let x = 1; x = 0;'],
  ['let x = []; x = [x];', /where .* is needed/, 'let x = []; x = [1];'],
  ['s.n = n + 1; const n = 1;', /has no value yet/, 'const n = 1; s.n = n + 1;'],
  [
    'if (s.list === s.rows[0]) s.n = 1;',
    /same one/,
    'if (s.list.every((n, at) => n === s.rows[0][at])) s.n = 1;',
  ],
  [
    'if (s.rows.includes(s.list)) s.n = 1;',
    /Inside `s.rows.includes.*same one/,
    'if (s.rows.some((row) => row[0] === s.list[0])) s.n = 1;',
  ],
  ['s.n = TABLE[2];', /doesn't exist in this constant/, 's.n = TABLE[1];'],
  ['s.n = s.list[-1];', /negative/, 's.n = s.list.at(-1);'],
  ['s.n = MIXED[s.n];', /different types/, 's.n = TABLE[s.n];'],
  ['for (const item of MIXED) s.n++;', /not an array/, 'for (const item of TABLE) s.n++;'],
  ['s.n = HOLES.length + HOLES[s.n];', /no form on chain/, 's.n = TABLE.length + TABLE[s.n];'],
  ['s.n = rowOf({ rows: [LONG] })[s.n];', /has 9000 items/, 's.n = rowOf({ rows: HALVES })[s.n];'],
  ['s.n = { a: 1 }.missing;', /no field `missing`/, 's.n = { a: 1, missing: 2 }.missing;'],
  ['const seen = {}; seen[s.n] = 1;', /would add a field/, 'const seen = { 0: 0, 1: 0 }; seen[s.n] = 1;'],
  ['const seen = { [s.n]: 1 };', /would add a field/, 'const seen = { 0: 0, 1: 0, [s.n]: 1 };'],
  [
    's.n = s[s.n > 0 ? "n" : "list"];',
    /different types/,
    's.n = { n: s.n, list: s.list[0] }[s.n > 0 ? "n" : "list"];',
  ],
  ['TABLE[0] = 1;', /changes a constant table/, 'structuredClone(TABLE)[0] = 1;'],
  [
    'const row = ROWS[s.n]; row[0]++;',
    /changes a constant table/,
    'const row = structuredClone(ROWS)[s.n]; row[0]++;',
  ],
  [
    'const rows = [...ROWS]; rows[0][0]++;',
    /changes a constant table/,
    'const rows = structuredClone(ROWS); rows[0][0]++;',
  ],
  ['TABLE.fill(0);', /Inside `TABLE.fill\(0\)`.*constant table/, 'structuredClone(TABLE).fill(0);'],
  ['clear(TABLE);', /changes a constant table/, 'clear(structuredClone(TABLE));', 7],
  ['s.list = TABLE;', /constant table meets/, 's.list = structuredClone(TABLE);'],
  ['s.rows = [...ROWS];', /constant table meets/, 's.rows = structuredClone(ROWS);'],
  ['structuredClone(SHARING);', /rows of two forms/, 'structuredClone(APART);'],
  [
    's.list.sort();',
    /no `sort`/,
    'for (let at = 1; at < 2; at++) if (s.list[0] > s.list[at]) s.list.reverse();',
  ],
  ['s.n = s.list.indexOf(1, 1);', /more arguments/, 's.n = s.list.slice(1).indexOf(1);'],
  ['s.list.length = 1;', /length can't be assigned/, 's.list.splice(1, 1); s.list.pop();'],
  ['const own = []; own[0] = 1;', /past the end of an empty array/, 'const own = []; own.push(1);'],
  [
    's.rows = filled(2, [0, 0]);',
    /same object in every place/,
    's.rows = Array.from({ length: 2 }, () => [0, 0]);',
  ],
  [
    's.list = Array.from(TABLE);',
    /no form on chain/,
    's.list = Array.from({ length: 2 }, (_, at) => TABLE[at]);',
  ],
  [
    'for (const entry of s.list.entries()) s.n++;',
    /entries apart/,
    'for (const [at, item] of s.list.entries()) s.n += at;',
  ],
  ['const { n, ...others } = s;', /not a plain name/, 'const { n, big, list } = s;'],
  ['const own = { ...s.list };', /is no object/, 'const own = { ...s };'],
  ['calls++;', /module-level variable/, 's.n++;'],
  ['s.n = counter;', /module-level variable/, 's.n = n;'],
  ['s.n = nowhere;', /not defined/, 'const nowhere = 1; s.n = nowhere;'],
  ['s.n = loop(s.n);', /calls itself/, 'while (s.n > 0) s.n--;', 5],
  ['const own = (n) => own(n); own(1);', /calls itself/, 'for (;;) break;'],
  ['function own(then) { own(() => then()); } own(() => 1);', /calls itself/, 'for (;;) break;'],
  [
    's.n = addTwo(1);',
    /`n` belongs to a function that has returned/,
    'const add = (n, m) => n + m; s.n = add(2, 1);',
    6,
  ],
  ['const all = [() => 1];', /function is stored/, 'const one = () => 1; s.n = one();'],
  [
    'const make = () => () => 1; make();',
    /function is stored/,
    'const one = () => 1; const use = (f) => f(); use(one);',
  ],
  ['let one = () => 1;', /kept in a `let`/, 'const one = () => 1;'],
  ['const own = async () => 1; own();', /no async/, 'const own = () => 1; own();'],
  ['const own = (...all) => 1; own(1);', /fixed list/, 'const own = (all) => 1; own([1]);'],
  ['s.n = rowOf()[0];', /`state` would be undefined/, 's.n = rowOf(s)[0];'],
  ['s.n = clear(s.list);', /returns nothing/, 'clear(s.list);'],
  ['s.n = Math.random();', /Math.random/, 's.n = draw(s.big, 0, 6);'],
  ['s.n = Date.now();', /no clock/, 's.n++;'],
  ['console.log(s.n);', /no form on chain/, 'clear(s.list);'],
  ['s = blank(s.n);', /not a constant schema/, 's = blank(State);'],
  ['const seen = new Set();', /outside the rules subset/, 'const seen = [];'],
  ['try { s.n = 1; } catch {}', /outside the rules subset/, 's.n = 1;'],
  ['outer: for (;;) break outer;', /outside the rules subset/, 'for (;;) break;'],
  [
    'switch (s.n) { case 0: s.n = 1; case 1: s.n = 2; }',
    /falls through/,
    'switch (s.n) { case 0: s.n = 1; break; case 1: s.n = 2; }',
  ],
  [
    'switch (s.n) { case 0: let b = 1; break; default: b = 2; s.n = b; }',
    /`b`/,
    'let b = 1; switch (s.n) { case 0: break; default: b = 2; s.n = b; }',
  ],
  ['switch (s.n) { case s.list[0]: s.n = 1; }', /not a constant/, 'if (s.n === s.list[0]) s.n = 1;'],
  [
    'for (const n of TABLE) switch (n) { case 0: if (s.big > 0n) break; continue; }',
    /both `continue` and a `break`/,
    'for (const n of TABLE) switch (n) { case 0: if (s.big > 0n) {} else continue; }',
  ],
  [
    'refuse("a reason of more than thirty-two characters");',
    /doesn't fit a word/,
    'refuse("a shorter reason");',
  ],
  ['prove("unknown", [1n]);', /no circuit "unknown"/, 'prove("known", [1n]);'],
  ['s.n = 1 +;', /Expression expected/, 's.n = 1 + 1;'],
];
