// What stands before every random program.
//
// Programs carry guards: $n(…) around a number, $b(…) around a bigint, $i(…) around an index, $s(…) around a
// shift count and $d(…) around an array that may have holes. With the guards defined, a program throws wherever the
// referee may revert. With them erased, it is in the subset.

export const GUARDS = `
const guard = (holds) => (value) => { if (!holds(value)) throw new RangeError(); return value; };
const $n = guard(Number.isSafeInteger);
const $b = guard((b) => b >= 0n && b < 2n ** 256n);
const $i = guard((i) => i >= 0 && i < 4);
const $d = guard((items) => Object.keys(items).length === items.length);
const $s = guard((count) => count <= 65535n);`;

export const eraseGuards = (text: string) => text.replace(/\$[nbisd]\(/g, '(');

/** What every program may use. */
export const SHARED = `
enum Suit { Clubs = 3, Hearts }
const TABLE = [[3, -1, 4, 1], [500, 9, -2, 6], [0, 0, 2 ** 40, 7], [5, 3, 5, 8]];
const RAGGED = [[], [5], [6, 7, -8], []];
const TWICE = [TABLE[0], TABLE[1], TABLE[0]];
const NONE = [];
const LONG = Array.from({ length: 64 }, (_, at) => at * at * 9973);
const ROWS = [{ n: 4, b: 9n, on: true }, { n: -90, b: 2n ** 200n, on: false }, { n: 0, b: 0n, on: true }, { n: 31, b: 255n, on: true }];
const UNITS = [{ move: 1 }, { move: 2, bonus: 3 }, { move: 3, bonus: undefined }, { move: 4, bonus: null }];
const PLAIN = { move: 9 };
const GAPS = [1, null, undefined, -4];
const NULLS = [null, null, undefined, null];
const NESTS = [{ row: [1, 2, 3, 4] }, { row: null }, {}, { row: [5, 6, 7, 8] }];
const PAIRS = [[1, 'red'], [2, 'blue'], [3, ''], [4, 'red']];
const WORTH = { red: 1, green: 5, blue: -2, '': 0, toString: 7 };
const SOME = { red: 3n, blue: 2n ** 255n };
const BY_NUMBER = { 0: 'red', 2: 'blue' };
const SIGNALS = [4n, 5n];
const PILE = list(int(-9, 9), 3);
const TOOLS = { mix, scale: 3 };
const Whole = int(-(2 ** 31), 2 ** 31 - 1);
const Colour = oneOf('red', 'green', 'blue', '');
const Move = tagged({ raise: { by: int(0, 7), all: bool }, fold: {}, show: { cards: list(Whole, 12), salt: bits(256) } });
const Hand = struct({ row: array(Whole, 4), best: nullable(Whole), colour: Colour, last: nullable(Move), on: bool, key: bits(256) });
const HAND = { row: [1, 2, 3, 4], best: null, colour: 'blue', last: { kind: 'fold' }, on: true, key: 5n };
function bump(box, by) { box.n = $n(box.n + by); box.items[box.n & 3] = by; return box.n; }
function mix(this: void, first, second = 3) { return $n($n(first * 31) - second) % 1000003; }
function larger(first, second) { return first.n > second.n ? first : second; }
function keep(box, row) { box.items = row; }
function twice(apply, n) { return apply(apply(n)); }
function isOdd(n) { return (n & 1) === 1; }
function ifOdd(n) { if (isOdd(n)) return n; }
function orNine(n?: number) { return n ?? 9; }
function seven(_ignored) { return 7; }
function stamped(row, by) { row[0] = by; return row; }
function refuseAll() { throw new Error('Refused.'); }
function stake(move) { return move.kind === 'raise' ? move.by : -1; }
function ofRow(row) { let hash = BigInt(row.length); for (const item of row) hash = keccak(hash, word(item)); return hash; }
function ofBox(box) { return keccak(word(box.n), ofRow(box.items)); }
function ofMaybe(value, of) { return value === null ? 1n : value === undefined ? 2n : keccak(of(value)); }
function ofName(name) { return word(['red', 'green', 'blue', ''].indexOf(name)); }
function ofUnit(unit) { return keccak(word(unit.move), ofMaybe({ bonus: 77, ...unit }.bonus, word)); }
function ofBoxes(boxes) { let hash = 0n; for (const box of boxes) hash = keccak(hash, ofBox(box)); return hash; }`;
