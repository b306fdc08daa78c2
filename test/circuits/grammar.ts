// Random private functions. Each form is a text with holes: N a number, B a bigint, C a condition, K a name, L a list,
// O an object, S a statement, and J a statement that leaves a loop. No number that a function keeps is wide.
import { pick } from '../../src/index.ts';

export const SKETCH = {
  secret: 'a: int(-5, 6), mask: bits(6), hand: list(uint(4), 3)',
  facts: "struct({ at: uint(5), row: array(int(-1, 2), 3), side: oneOf('left', 'right', 'up') })",
  choice:
    'flag: bool, maybe: nullable(uint(5)), move: tagged({ pass: {}, bet: { amount: int(1, 5) }, swap: { with: bits(3) } })',
  told: "n: int(-40, 40), b: bits(8), c: bool, k: oneOf('left', 'right', 'up', 'down'), xs: list(int(-20, 20), 8), p: struct({ x: int(-20, 20) })",
  preamble: `const TABLE = [3, -1, 4, 1]; const GAPS = [1, undefined, 3, 4]; const ROWS = [[1, 2], [3], []]; const COSTS = { left: 1, right: -2, up: 0, down: 7 };
    const UNITS = [{ x: 1 }, { x: 2, bonus: 3 }]; const Pair = struct({ x: int(0, 9) }); const Few = list(uint(4), 3);
    function twice(n, more = 1) { if (n < 0) return -n; return 2 * n + more; }
    function bump(point, by) { point.x = (point.x + by) % 9; return point.x; }
    function judge(n) { return n > 3 ? refuse('high') : accept(); }`,
};

const LEAVES = {
  N: ['s.a', 'f.at', 'x', 'y', 'p.x', 'q.x', 'xs.length', '0', '1', '3', '-2', '7', 'f.row[1]'],
  B: ['s.mask', 'w', '0n', '1n', '5n', '44n'],
  C: ['c.flag', 'z', 'true', 'false'],
  K: ['f.side', 'k', "'left'", "'down'"],
  L: ['s.hand', 'f.row', 'xs', 'TABLE'],
  O: ['p', 'q'],
  S: ['x++;', '--y;', 'w++;', 'z = !z;', ';'],
  J: ['break;', 'continue;'],
};

const FORMS = {
  N: [
    '(N + N)',
    '(N - N)',
    '(N * N % 23)',
    '(- N)',
    '(+ N)',
    '(~ N)',
    '(N & N)',
    '(N | N)',
    '(N ^ N)',
    '((N << N) % 19)',
    '(N >> N)',
    '((N >>> N) % 17)',
    '((N % 4) ** (N & 3))',
    '(N % (Math.abs(N) + 1))',
    'Math.floor(N / (N | 1))',
    'Math.ceil(N / (N | 1))',
    'Math.trunc(N / 4)',
    'div(N, N)',
    'Math.floor(N)',
    'Math.min(N, N)',
    'Math.max(N, N, N)',
    'Math.max(0, ...L)',
    'Math.sign(N)',
    'Number(B % 50n)',
    'Number(C)',
    'Number(c.maybe)',
    '(GAPS[N] ?? 9)',
    '(C ? N : N)',
    '(L[N] ?? N)',
    '(L.at(N) ?? 2)',
    '(c.maybe ?? N)',
    '(ROWS[N]?.[N] ?? 5)',
    '(ROWS[N]?.at(0) ?? 6)',
    '(UNITS[N & 1].bonus ?? 0)',
    'COSTS[K]',
    'L.length',
    'L.indexOf(N)',
    'L.findIndex((item) => item > N)',
    '(L.find((item) => C) ?? 0)',
    'L.reduce((sum, item) => (sum + item * N) % 11, 0)',
    'L.reduce((a, b) => a - b)',
    'twice(N)',
    'twice(N, N)',
    'bump(O, N)',
    'O.x',
    '(x = N % 9)',
    'y++',
    '(z = C, N)',
    'local(N)',
    "(c.move.kind === 'bet' ? c.move.amount : N)",
    '(xs.pop() ?? 1)',
    '(xs.shift() ?? 1)',
    'union(only(N & 3), 2)',
    '({ bonus: 0, ...UNITS[N & 1] }).bonus',
    '({ left: N, right: 1, up: 2, down: 3, [K]: N })[K]',
    '({ get(n) { return n + x; } }).get(N)',
  ],
  B: [
    '(B + B)',
    '(B - B)',
    '(B * B % 1000n)',
    '(B / B)',
    '(B % B)',
    '(B & B)',
    '(B | B)',
    '(B ^ B)',
    '(~ B)',
    '(- B)',
    '(B << (B % 7n))',
    '(B >> (B % 9n))',
    '(1n << BigInt(N & 7))',
    '(90n >> BigInt(N & 7))',
    '((B & 3n) ** (B % 4n))',
    'BigInt(N)',
    '(C ? B : B)',
    "(c.move.kind === 'swap' ? c.move.with : B)",
  ],
  C: [
    '(N < N)',
    '(N <= N)',
    '(N > N)',
    '(N >= N)',
    '(N === N)',
    '(B !== B)',
    '(B < B)',
    '(K === K)',
    '(C !== C)',
    '(! C)',
    '(C && C)',
    '(C || C)',
    'Boolean(C)',
    '(c.maybe === null)',
    '(c.maybe != null)',
    '(L[N] === undefined)',
    '(c.maybe === N)',
    'L.includes(N)',
    'L.some((item, at) => item + at > N)',
    'L.every((item) => C)',
    'has(N & 7, N & 3)',
    'isAccepted(judge(N))',
    'isBlank(Pair, O)',
    'isBlank(Few, L)',
    '(((C && O) || q).x > 1)',
    '(z ||= C)',
  ],
  K: ['(C ? K : K)', "(['up', 'left'][N] ?? K)"],
  L: [
    '[N, N]',
    '[...L.slice(0, 3), N]',
    'L.map((item, at) => (item + at * N) % 9)',
    'L.filter((item) => item !== N)',
    'L.slice(N, N)',
    '[...L].reverse()',
    '[...L].fill(N, N)',
    'L.slice(-2).concat(TABLE)',
    '(C ? L : L)',
    'filled(N & 3, N)',
    'Array.from({ length: N & 3 }, (_, at) => at + N)',
    'Array(2).fill(N)',
    'ROWS.flat()',
    'structuredClone(L)',
    'L.slice(0, 2).flatMap((item) => (C ? [item, 1] : []))',
    '[...L].splice(N, N)',
  ],
  O: ['(C ? O : O)', '({ x: N % 9 })', '({ ...O })', 'structuredClone(O)', 'copy(Pair, O)', 'blank(Pair)'],
  S: [
    'x = N % 13;',
    'y = (y + N) % 11;',
    'x += N & 3;',
    'w = B & 255n;',
    'w ^= B & 63n;',
    'z = C;',
    'z &&= C;',
    'k = K;',
    'xs = [...L].slice(0, 4).map((item) => item % 9);',
    'if (xs.length < 4) xs.push(N % 9);',
    'q = O;',
    'O.x = N % 9;',
    '[x, y] = [y, x];',
    '{ const at = N; if (at >= 0 && at < xs.length) xs[at] = y; }',
    'f.row[N & 1] = N % 5;',
    'if (C) { S }',
    'if (C) { S } else { S S }',
    "if (C && C) return refuse('no');",
    "if (C && C && C) throw new Error('no');",
    'if (C && C) return end();',
    '{ const { x: own, more = N } = O; const [first = 0, , third = 1] = L; y = (own + more + first + third) % 7; }',
    'for (let i = 0; i < 3; i++) { if (C) J S }',
    'for (let i = N & 3; i > 0; i--) { S }',
    'for (const item of L.slice(0, 3)) { if (item > N) J y = item % 9; }',
    'for (const [at, item] of f.row.entries()) { x = (x + at * item) % 9; if (C) J }',
    '{ let left = B & 15n; while (left !== 0n) { left >>= 1n; x++; } }',
    '{ let i = 0; do { S } while (++i < 2 && C); }',
    'L.forEach((item) => { y = (y + item) % 5; });',
    '{ let held; held ??= N; y = held % 9; }',
    "switch (K) { case 'left': case 'up': { S } break; case 'right': if (C) break; { S } break; default: { S } }",
    'switch (N) { case 1: { S } break; case 2: return end(); }',
  ],
};

export const ALL_FORMS = Object.entries(FORMS).flatMap(([sort, forms]) => forms.map((form) => [sort, form]));

function fill(text: string, depth: number, random): string {
  return text.replace(/\b[NBCKLOSJ]\b/g, (sort) => {
    const isLeaf = depth === 0 || sort === 'J' || random() < 0.3;
    return isLeaf
      ? `${sort === 'S' || sort === 'J' ? '' : ' '}${pick(LEAVES[sort], random)}`
      : fill(pick(FORMS[sort], random), depth - 1, random);
  });
}

const USES = {
  N: 'x = N % 30;',
  B: 'w = B & 255n;',
  C: 'z = C;',
  K: 'k = K;',
  L: 'xs = [...L];',
  O: 'q = O;',
  S: 'S',
};

/** A function that ends with these forms. */
export function randomFunction(random, forms = [pick(ALL_FORMS, random)]) {
  const chosen = forms.map(([sort, form]) => USES[sort].replace(sort, () => fill(form, 1, random)));
  return `(s, f, c) => {
    let x = s.a, y = f.at, z = c.flag, w = s.mask, k = f.side, xs = [...s.hand];
    const p = { x: f.row[0] };
    let q = { x: 2 };
    const end = () => ({ told: { n: x + y, b: w, c: z, k, xs, p: { x: p.x - q.x } } });
    function local(n) { y = n % 5; return x; }
    ${fill('S S', 2, random)} ${chosen.join(' ')}
    return end();
  }`;
}
