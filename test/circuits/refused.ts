/** Private functions that can't become circuits, each with what the compiler says, and with its advice followed. */
export const REFUSED_PRIVATELY: [body: string, message: RegExp, remedied: string][] = [
  [
    'while (a !== 3) a++;',
    /Nothing holds this loop to 4096 rounds/,
    'for (let round = 0; round < 10; round++) { if (a === 3) break; a++; }',
  ],
  [
    'a = Number((1n << BigInt(a * 99)) & 3n);',
    /count may be as high as 891/,
    'a = Number((1n << BigInt(Math.min(a * 99, 2))) & 3n);',
  ],
  ['a = (a * 2 ** 52) % 7;', /past 2\^53/, 'a = (Math.min(a, 1) * 2 ** 52) % 7;'],
  ['a = Number(keccak(a) % 6n);', /A hash doesn't fit/, 'a = facts;'],
  [
    'if (a > 3) return { secret: { a }, told: { n: 0 } };',
    /`secret` only at times/,
    'return { secret: { a }, told: { n: 0 } };',
  ],
  [
    'return { n: a };',
    /never returns a result that fits its secret and tells n/,
    'return { told: { n: a } };',
  ],
  [
    'while ([a, 0, 1, 0][a % 4] === 0) a = (a + 1) % 4;',
    /Nothing holds this loop/,
    'for (let i = 0; i < 4; i++) if ([a, 0, 1, 0][a % 4] === 0) a = (a + 1) % 4;',
  ],
  [
    'const { 0: first = 9 } = [a].slice(facts); a = first;',
    /asks an array for "0"/,
    'const [first = 9] = [a].slice(facts); a = first;',
  ],
  ["[a]['1'] = a;", /asks an array for "1"/, '[a][Number(0)] = a;'],
  ["a = { k: 1 }[a > 1 ? 'k' : 1];", /a name or a number/, "a = { k: 1, l: 2 }[a > 1 ? 'k' : 'l'];"],
  ['if (a > 1) [a].splice(1);', /takes more arguments/, 'if (a > 1) [a].splice(1, 1);'],
  ['if (a > 1) for (const one of SET) a = one;', /is no array/, 'for (const one of TABLE) a = one;'],
  ['const [first = 7] = SET; a = first;', /is no array/, 'const [first = 7] = TABLE; a = first;'],
  ['if (WIDE < -WIDE) a = 1;', /too wide for a circuit/, 'const words = [1n, 2n];'],
  ['a = a / 2;', /gives fractions/, 'a = Math.floor(a / 2);'],
  ['a = a + 1n;', /needs a number/, 'a = a + Number(1n);'],
  ['TABLE[0] = a;', /changes a constant/, 'structuredClone(TABLE)[0] = a;'],
  ['a = loop(a);', /calls itself/, 'while (a > 0) a--;'],
  [
    'switch (a) { case 0: let b = 1; break; default: b = 2; a = b; }',
    /`b` has no value here/,
    'let b = 1; switch (a) { case 0: break; default: b = 2; a = b; }',
  ],
  [
    'a = SPARSE.filter((one) => one !== a).length;',
    /has holes/,
    'a = Array.from({ length: 3 }, () => 0).filter((one) => one !== a).length;',
  ],
  [
    "a = {}[a > 1 ? 'k' : 'constructor'] ? 1 : 0;",
    /inherits "constructor"/,
    "a = {}[a > 1 ? 'k' : 'maker'] ? 1 : 0;",
  ],
  ['a = { __proto__: { k: 1 } }.k ?? 0;', /inherits "__proto__"/, 'a = { proto: { k: 1 } }.k ?? 0;'],
  ['a = Math.random();', /no form in a circuit/, 'a = facts;'],
];

export const SKETCH = {
  secret: 'a: uint(9)',
  facts: 'uint(5)',
  told: 'n: uint(9)',
  preamble:
    'const TABLE = [1, 2]; const SPARSE = Array(3); const SET = new Set(TABLE); const WIDE = 2n ** 252n - 1n; function loop(n) { return n === 0 ? 0 : loop(n - 1); }',
};

export const functionWith = (body: string) => `({ a }, facts) => { ${body} return { told: { n: a } }; }`;
