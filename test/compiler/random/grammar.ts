// The grammar of random programs. `<sort>` is a hole for an expression or statement of that sort, and `«a¦b»` is one
// of its alternatives, and `#` is a number of the program's own. A callback's parameters shadow the program's variables, so every hole may use every name.
//
// Programs carry guards: $n(…) around a number, $b(…) around a bigint, $i(…) around an index, $s(…) around a
// shift count and $d(…) around an array that may have holes.
// With the guards defined, a program throws wherever the referee may revert. With them erased, it is in
// the subset.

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

/** The variables that a program gets if it names them: how each is declared, and how its last value is hashed. */
export const VARIABLES: Record<string, [declaration: string, hash: string]> = {
  k: ['const k = y & 3;', 'word(k)'],
  flag: ['let flag = x < y;', 'BigInt(flag)'],
  name: ["let name = x > 0 ? 'red' : 'blue';", 'ofName(name)'],
  p: ['let p = { n: x, items: [1, y, 3, 4] };', 'ofBox(p)'],
  q: ['let q = { n: 5, items: filled(4, y) };', 'ofBox(q)'],
  pile: ['let pile = [x, 2, y];', 'ofRow(pile)'],
  boxes: ['let boxes = [{ n: y, items: [0, 0, x, 0] }, { n: 1, items: [9, 8, 7, 6] }];', 'ofBoxes(boxes)'],
  best: ['let best; if (y > 0) best = x;', 'ofMaybe(best, word)'],
  found: ['let found = x > 2 ? { n: y, items: [4, 3, 2, 1] } : null;', 'ofMaybe(found, ofBox)'],
  slots: [
    'let slots = [x, null, y, undefined];',
    'ofRow(slots.map((slot) => slot ?? (slot === null ? 71 : 72)))',
  ],
  unit: ['let unit = y > 0 ? { move: x } : { move: 1, bonus: y };', 'ofUnit(unit)'],
  tally: [
    "const tally = { red: x, green: 0, blue: y, '': 1, toString: 2 };",
    "ofRow([tally.red, tally.green, tally.blue, tally['']])",
  ],
  hand: ['let hand = blank(Hand);', 'digest(Hand, hand)'],
};

/** For each sort, a statement in which `@` of that sort counts towards the program's result. */
export const USES: Record<string, string> = {
  n: 'x = @;',
  b: 'a = @;',
  loose: 'b &= @;',
  test: 'flag = @;',
  name: 'name = @;',
  row: 'q.items = @;',
  table: 'a = ofRow(@);',
  items: 'a = ofRow(@);',
  pile: 'pile = @;',
  box: 'q = @;',
  boxes: 'boxes = @;',
  maybe: 'best = @;',
  maybeBox: 'found = @;',
  unit: 'unit = @;',
  move: 'hand.last = @;',
  do: '@',
};

/** What a hole becomes once the program is deep enough. */
export const LEAVES: Record<string, string[]> = {
  n: ['x', 'y', 'x', 'y', 'k', 'p.n'],
  b: ['a', 'b'],
  loose: ['a', 'b'],
  test: ['(x < y)', '(k > 0)', 'flag'],
  name: ['name', "(y > 1 ? 'green' : '')"],
  row: ['p.items', 'q.items'],
  table: ['TABLE[k & 3]'],
  items: ['pile', 'p.items', 'TABLE[k & 3]'],
  pile: ['pile'],
  box: ['p', 'q'],
  boxes: ['boxes'],
  maybe: ['best', 'slots[k & 3]'],
  maybeBox: ['found'],
  unit: ['unit'],
  move: ["(x > 0 ? { kind: 'fold' } : { kind: 'raise', by: k, all: y > 0 })"],
  do: ['x ^= y;', 'p.n ^= 5;', 'y >>= 1;'],
};

/** The sorts that are only shorthand, and so don't make a program deeper. */
export const SHORTHAND: Record<string, string[]> = {
  c: ['1', '2', '7', '(-3)', '31', '33', '1000', '4294967297'],
  operand: ['<c>', '<n>', '<n>'],
  big: ['1n', '3n', '0xffn', '(1n << 130n)', '<b>', '<b>', '<b>'],
  index: ['$i(<n> & 3)', '$i(<n> & 3)', '$i(<n> & 3)', '$i(Math.abs(<n>) % 5)', '2'],
  offset: ['(<n> % 6)', '«0¦1¦-1¦2¦-2¦9»'],
  count: ['BigInt(<n> & «7¦63¦511»)', '8n'],
  compare: ['<', '<=', '>', '>=', '===', '!=='],
  place: ['x', 'y', '<box>.n', '<row>[<index>]', 'tally[<name>]'],
  predicate: [
    '(x) => <test>',
    '(x, k) => <test>',
    'isOdd',
    '(y) => { if (<test>) return true; }',
    '(x) => { <do> if (x > 9) return; return <test>; }',
  ],
  transform: [
    '(x) => <n>',
    '(y, k) => <n>',
    'mix',
    'function (x) { <do> return <n>; }',
    '(x, k, all) => $n(x + all.length)',
  ],
  leave: ['if (<test>) «break¦continue»;', ';'],
};

/** What a hole may become. A `row` has four items, and the others any number. */
export const GRAMMAR: Record<string, string[]> = {
  n: [
    '$n(<n> «+¦-¦*» <operand>)',
    '$n(<operand> «+¦-» <n>)',
    '(<n> «&¦|¦^¦<<¦>>¦>>>» <operand>)',
    '(<operand> «&¦<<¦>>¦>>>» <n>)',
    '$n(<n> % «(<operand> | 1)¦k»)',
    '$n(«Math.floor¦Math.ceil¦Math.trunc»(<n> / «(<operand> | 1)¦k»))',
    '$n(Math.floor((<n> & 255) / «3¦(k + 1)»))',
    'div(<operand>, <n> | 1)',
    '$n(«2¦(-3)¦(<n> % 9)» ** (<n> & «3¦63»))',
    '$n(<n> + «Math.floor(-7 / 2)¦Math.ceil(2.5)¦div(9, 2)¦~5¦(3 ** 2 % 4 * 2 - 1 + 6 / 3)¦((6 & 3 | 8 ^ 1) << 2 >> 1 >>> 1)»)',
    '$n(<n> + «Suit.Hearts¦TOOLS.scale¦TABLE[1][2]¦TABLE.length¦PAIRS[0].length¦seven(1)¦Number(BigInt(3))»)',
    '«Math.min¦Math.max¦mix¦TOOLS.mix»(<n>, <operand>)',
    '$n(«Math.min¦Math.max»(«¦<n>, »...<items>))',
    '(«-¦+¦~¦Math.abs¦Math.sign¦Math.floor¦Math.ceil¦Math.trunc¦Number¦mix»(<n>))',
    '(«mix(<n>, undefined)¦mix(<n>, <maybe> ?? undefined)¦orNine()¦orNine(<maybe>)¦seven(<n>, mix(<n>))¦Math.abs(<n>, mix(<n>))» ^ x)',
    '(<n> «as number¦satisfies number»)!',
    '(<test> ? <n> : <operand>)',
    '(x !== 3 ? <n> : «refuseAll()¦(<test> ? refuseAll() : refuseAll())»)',
    '(({ n }: Box) => n)(<box>)',
    '<row>[<index>]',
    '<table>[<index>]',
    '«LONG[<n> & 63]¦ROWS[<index>].n¦PAIRS[<index>][0]¦<unit>.move¦<box>.n»',
    '$n(<items>[<n> & 1])',
    '<items>.length',
    '«WORTH¦tally»[<name>]',
    'bump(<box>, <operand>)',
    '$n(«++¦--»<place>)',
    '$n(<place> «=¦+=¦|=» <n>)',
    '((x &= 1023) ^ x«++¦--»)',
    '$n(Number(<b> «& 0xffffn¦% 1000n¦>> 204n¦>> 202n»))',
    'Number(<test>)',
    '(<maybe> ?? <n>)',
    'draw(<b>, k, 6)',
    '«<items>.indexOf(<n>)¦<row>.findIndex(<predicate>)¦pile.findIndex((z) => pile.pop() === z)»',
    '<items>.reduce((x, y, k) => <n>«, <n>¦»)',
    '<boxes>.reduce((y, p) => <n>, 0)',
    'twice(«mix¦(x) => <n>¦(y) => { <do> return <n>; }», <n>)',
    '((z = <n>, { n } = <box>) => z ^ n ^ <n>)(«¦<n>»)',
    "«stake(<move>)¦(stake({ kind: 'fold' }) ^ x)»",
    '(pile.length < 9 ? pile.push(«<n>¦<n>, <n>¦...<row>») : k)',
  ],
  b: [
    '(<b> «&¦|¦^» <big>)',
    '$b((<b> >> «1n¦128n¦200n») «+¦+¦*¦-» <big>)',
    '«(<loose> & <b>)¦(<b> & <loose>)¦(<loose> & 0xffffn)¦(<b> & -8n)»',
    '((a «+¦*¦-» <big>) & $b(<b> «+¦-» «1n¦3n»))',
    '($b((b >> 128n) «+ a¦* 3n¦- 1n¦<< <count>») & <loose>)',
    '(<b> «/¦%» (<big> | 1n))',
    '(«<b>¦0xffffffn» >> «BigInt(<n> & 511)¦b»)',
    '$b((<b> & 0xffffn) << <count>)',
    '$b(«2n¦3n¦(<b> & 7n)» ** BigInt(<n> & «7¦255»))',
    '(<b> ^ («3n ** 2n¦1n << 3n >> 1n¦~-8n»))',
    'BigInt(«Math.abs(<n>)¦<test>¦<b>»)',
    '(ROWS[<index>].b ^ a)',
    '«keccak(<b>, k)¦drawBigint(<b>, k, 1000n)¦poseidon3(<b> >> 8n, 1n, 2n)»',
    '(«SOME[<name>]¦(<test> ? <b> : null)» ?? <b>)',
    '«digest(Move, <move>)¦digest(Hand, hand)¦(digest(Hand, HAND) ^ a)»',
    'ofRow(«<items>¦<pile>¦[...NONE]¦NONE.filter(isOdd)¦[...NONE, <n>]»)',
    '«ofBoxes(<boxes>)¦ofUnit(<unit>)¦ofMaybe(<maybe>, word)¦ofMaybe(<maybeBox>, ofBox)¦ofName(<name>)»',
    '<items>.map(word).reduce((a, b) => <b>, 0n)',
    'prove("circuit", «[<b>, a]¦[a]¦SIGNALS»).signals[0]',
  ],
  // A bigint of any size and sign, for a mask.
  loose: [
    '(<loose> «+¦-¦*¦|¦^¦&» <loose>)',
    '(<loose> «+¦-¦*» «1n¦8n¦-5n»)',
    '(<loose> << «<count>¦$s(b >> 238n)»)',
    '(«~¦-»<loose>)',
    '(~<loose> & -<loose>)',
    '((<b> & 255n) - (<b> & 255n) + 8n)',
    '(a - 1n + BigInt(bump(p, 1) & 1))',
    '(~b + BigInt(bump(p, 1) & 1))',
  ],
  test: [
    '(<n> <compare> <operand>)',
    '(<b> <compare> <big>)',
    '(<test> «&&¦||¦===¦!==» «!¦»<test>)',
    '(((«1 < 2¦2 <= 1¦1 > 2¦2 >= 1¦1 === 1¦!true¦false¦null === undefined») «&&¦||» <test>) === flag)',
    "(<name> «===¦!==» «<name>¦'red'¦`blue`»)",
    '(<maybe> «===¦!==» «null¦undefined¦<n>¦<maybe>»)',
    '(«<maybe>¦<maybeBox>¦<box>¦<n>¦null» «==¦!=» null ? flag : <test>)',
    '(«null == <maybe>¦<box> === null¦(<test> ? a : null) === (<test> ? b : null)¦SOME[<name>] === 3n»)',
    '(«<maybeBox>¦<box>¦<name>¦BY_NUMBER[k & 3]¦NESTS[k & 3].row¦TABLE¦hand.last?.all¦[flag][k & 3]» ? <test> : flag)',
    '«Boolean(<maybeBox>)¦!<maybeBox>¦ROWS[<index>].on¦hand.on»',
    '((<maybeBox> && <test>) ?? flag)',
    '(((<test> ? flag : null) «&&¦||» <test>) ?? flag)',
    '(flag «&&=¦||=» <test>)',
    '<items>.«some¦every»(<predicate>)',
    '<boxes>.«some¦every»((p) => <test>)',
    '«<items>.includes(<n>)¦slots.includes(<maybe>)»',
    '«isBlank(Hand, hand)¦isBlank(Move, <move>)¦isBlank(Move, blank(Move))¦isBlank(PILE, <pile>)¦isBlank(PILE, blank(PILE))»',
    '(has(union(only(k), everyone(2)), <n> & 3) === isAccepted(<test> ? accept() : refuse("no")))',
  ],
  name: [
    "(<test> ? <name> : «'green'¦''»)",
    'PAIRS[<index>][1]',
    '(BY_NUMBER[<n> & 3] «??¦||» <name>)',
    'hand.colour',
    "(<name> «&&¦||» 'green')",
  ],
  row: [
    '[<n>, <operand>, <n>, 4]',
    '[...«<row>¦<table>»]',
    '«stamped(<row>, <n>)¦structuredClone(<row>)».fill(<n>, 2)',
    '«<row>¦<table>».map(<transform>)',
    '<row>.«reverse()¦fill(<n>)¦fill(<n>, <offset>)¦fill(<n>, <offset>, <offset>)¦slice()»',
    '«filled(4, <n>)¦Array(4).fill(<n>)¦new Array(4).fill(<n>)¦Array.from({ length: 4 }, (_, k) => <n>)»',
    'structuredClone(«<row>¦<table>»)',
    '«<box>.items¦hand.row¦(<test> ? <row> : <row>)¦copy(Hand, hand).row»',
  ],
  table: [
    'TABLE[<index>]',
    '(<test> ? TABLE[0] : <table>)',
    '(NESTS[<index>].row ?? <table>)',
    '(«NESTS[0]¦NESTS[1]».row ?? <table>)',
  ],
  items: ['<pile>', '<pile>', '<row>', '<table>', 'RAGGED[<index>]'],
  pile: [
    '[«...<items>, <n>¦<n>, ...<items>¦...<items>, ...<items>, k»].slice(0, 12)',
    '«RAGGED¦[<pile>, <row>]».flat().slice(0, 12)',
    '[...p.items, bump(p, <n>), ...p.items]',
    '<items>.filter(<predicate>)',
    '<items>.slice(«<offset>¦<offset>, <offset>»)',
    '<items>.concat(<items>).slice(-12)',
    '<pile>.splice(<offset>, <offset>)',
    '<row>.flatMap((x) => «(<test> ? [x, <n>] : [])¦RAGGED[x & 3]»)',
    'Array.from({ length: <n> % 5 }, (_, y) => <n>)',
    '((length) => Array.from({ length }, () => <n>))(k)',
    '$d(<boxes>.map(«(p) => <n>¦({ n: x }) => <n>»))',
    'slots.filter((slot) => slot != null)',
    '<row>.reduce((kept, x) => (<test> ? [...kept, x] : kept), [])',
  ],
  box: [
    'larger(<box>, <box>)',
    '({ n: <n>, items: <row> })',
    '({ ...<box>, «n: <n>¦items: <row>» })',
    "({ 'items': <row>, n: mix(<n>), ...<box> })",
    '((n, items) => ({ items, n }))(<n>, <row>)',
    '(<maybeBox> «??¦||» <box>)',
    '(<test> ? <box> : <box>)',
    'structuredClone(<box>)',
    '({ ...<box>, ...«<maybeBox>¦null» })',
    "({ red: <box>, blue: q }[<test> ? 'red' : 'blue'])",
  ],
  boxes: [
    '[<box>, <box>, p]',
    '<boxes>.filter((p) => <test>)',
    '«structuredClone(<boxes>)¦[...<boxes>]¦Array(2).fill(<box>)»',
    '<row>.map((x) => <box>)',
  ],
  maybe: [
    '(<test> ? <n> : «null¦undefined¦<maybe>»)',
    '«GAPS¦slots¦NULLS¦structuredClone(GAPS)¦filled(2, <maybe>)»[<n> % 5]',
    '(«<items>[<n> % 5]¦LONG[<n> % 70]¦[][k & 3]¦NONE[k & 3]¦TABLE[1][7]¦PLAIN.bonus¦{ move: <n> }.bonus¦ifOdd(<n>)¦((n) => pile[n])(k)¦{ red: x, blue: y }[<name>]¦{ 1: x }[k & 3]¦{ unnamed: x }[name]» ?? null)',
    '«<items>.at(<offset>)¦<row>.find(<predicate>)¦pile.find((z) => pile.shift() !== z)»',
    '<pile>.«pop¦shift»()',
    '<maybeBox>?.«n¦items[<n> % 5]¦items.indexOf(<n>)»',
    '«TABLE[<n> % 5]?.[<n> % 5]¦NESTS[k & 3].row?.[1]¦<move>.by¦hand.last?.cards?.length¦hand.best¦(<unit>.bonus ?? undefined)¦UNITS[k & 3].bonus¦UNITS[0].bonus»',
    '((apply?) => apply?.(<n>))(«¦mix»)',
    '(x > y ? «<n> : keep(q, <row>)¦keep(q, <row>) : <n>»)',
    '(best ??= <n>)',
  ],
  maybeBox: [
    '(<test> ? <box> : null)',
    '<boxes>.«find((z) => z?.n === <n>)¦at(<offset>)¦pop()»',
    'structuredClone(<maybeBox>)',
    '(<boxes>[<n> % 3] ?? undefined)',
  ],
  unit: [
    '({ bonus: <n>, ...«UNITS[<index>]¦<unit>¦UNITS[0]» })',
    '({ ...<unit>, ...«UNITS[k & 3]¦<unit>» })',
    '({ move: <n>, bonus: <maybe> })',
    '({ move: <n>, ...(<test> ? <unit> : undefined) })',
    'structuredClone(«<unit>¦UNITS[<index>]¦(<test> ? PLAIN : UNITS[k & 3])»)',
  ],
  move: [
    "({ kind: 'raise', by: <n> & «7¦15», all: <test> })",
    "({ kind: 'show', cards: <pile>, salt: <b> })",
    '(<test> ? <move> : <move>)',
    '«copy(Move, <move>)¦structuredClone(<move>)¦(hand.last ?? blank(Move))»',
    "({ ...<move>, kind: 'fold' })",
  ],
  do: [
    '$n(<place> «=¦+=¦-=¦*=» <operand>);',
    '<place> «^=¦&=¦|=¦<<=¦>>=¦>>>=» <operand>;',
    '$n(x «%= 7¦**= 2»);',
    '«a¦b» «=¦^=¦&=¦|=» <b>;',
    '«a /= <b> | 1n¦$b(++a)¦b &= <loose>¦x &= 255, x++¦p.n &= 255, --p.n»;',
    '«p = <box>¦q = <box>¦p.items = <row>¦keep(<box>, <row>)¦pile = <pile>¦boxes = <boxes>»;',
    '«flag = <test>¦name = <name>¦best = <maybe>¦found = <maybeBox>¦unit = <unit>¦slots[<index>] = <maybe>¦unit.bonus = <maybe>»;',
    'hand«.best = <maybe>¦.last = <move>¦.last = null¦.row = <row>¦.colour = <name>¦.key = <b>¦ = copy(Hand, HAND)¦ = { ...hand, on: <test> }»;',
    '«[p, q] = [q, p]¦[x, , y] = <row>¦[p.items[k & 3], x] = [<n>, <n>]¦[x, name] = PAIRS[k & 3]»;',
    '«<test> && bump(p, <n>)¦<test> || keep(p, <row>)¦<test> ? x = <n> : keep(q, <row>)¦found ??= <box>¦mix(<n>)¦<b>¦<maybeBox>?.items.reverse()»;',
    'if (<test>) { <do> }«¦ else { <do> }¦ else if (<test>) { <do> } else { <do> }»',
    'if («true¦false») { <do> }«¦ else { <do> }»',
    'if (x === 3) throw new Error("Three.");',
    '{ «const¦let» z = <n>; <do> y = z; }',
    '{ type Own = number; interface Held { own: Own } let z: Own; if (<test>) z = <n>; else z = 4; y = $n(z + 1); }',
    '{ let z = null; for (const item of <items>) if (z === null || item > z.n) z = <box>; found = z; }',
    '{ const own = { only#: <n> & 15 }; <do> $n(own.only# «*=¦+=» <n>); x = $n(own.only# * 4294967297) >> 3; }',
    '{ const { n: z, items: [, second, third = 5] } = <box>; x = z ^ second ^ third; }',
    '{ const { bonus = <n>, move } = «<unit>¦UNITS[k & 3]»; best = bonus; const [first = move] = <pile>; x = first; }',
    '{ const [z, big, held] = <test> ? [<n>, <b>, <box>] : [k, a, null]; x = z; a = big; found = held; }',
    '{ let two = [null, 0]; if (x > y) two = [<box>, <n>]; two[1] ^= two.length; [found, y] = structuredClone(two); }',
    '{ const [one, other] = [{ n: <n>«¦, b: k» }, { b: <b> }]; y = one.n; a = other.b; }',
    '{ const twin = structuredClone(«TWICE¦[p.items, <row>, p.items]»); twin[0][k & 3] = <n>; pile = [...twin[2]]; }',
    '{ const twin = structuredClone({ one: <box>, other: <box> }); bump(twin.one, 1); y = twin.other.n; }',
    '{ const seen = []; for (const item of <row>) if (<test>) seen.push(item ^ <n>); if (seen.length > 0) seen[0] ^= 1; pile = seen; }',
    '{ const unused = []; for (const z of unused) x = z; }',
    '{ const [own, other] = [hand, { on: <test>, extra: <n> }]; own.on = other.on; y = other.extra; }',
    '{ const own = (z) => z ^ seven(own); y = own(<n>); }',
    "{ const next = { ...tally, ['green']: k, [<name>]: <n> }; pile = [next.red, next.green, next.blue]; }",
    "{ const own = { red: <n>, blue: a, green: 1 }; const names = ['red', 'green']; own[<test> ? 'red' : 'green'] ^= 1; y = own.red ^ tally[names[k & 1]]; }",
    'if (boxes.length < 5) boxes.push(<box>);',
    '{ const own = { first: <n> }; if (<test>) own.second = <n>; best = { second: 1, ...own }.second; }',
    "y = (tally[<test> ? 'toString' : name] ?? 4) ^ ([<n>, <b>][name] ?? 2);",
    '{ const act = (isLate) => (isLate ? 1 : 2) ^ (false ? late : x); y = act(<test>); const late = 1; }',
    '{ const [one, other] = [[x, a], [y, b, k]]; y ^= one.length + other.length; }',
    'if (x === 3) do { <do> } while (refuseAll());',
    'for (let go = <test>; go; go = false) { <leave> <do> }',
    '{ const act = (k) => { <do> }; act(<n> & 7); <do> act(1); }',
    '{ y = outer(<n>); function outer(x) { return inner(<n>) ^ x; } function inner(y) { <do> return <n>; } }',
    '{ const step = 3; let sum = 0; const add = (z) => (sum ^= z + step); <do> y = sum ^ twice(add, k) ^ sum; }',
    '«<items>.forEach((x, k) => { <do> })¦<boxes>.forEach((p) => bump(p, <n>))¦<row>.forEach((x) => { if (<test>) return (y = x); })»;',
    '{ const visit = (x) => { «pile.pop();¦pile.length < 9 && pile.push(x);¦pile.reverse();» return (y ^= x); }; «pile.forEach(visit)¦flag = pile.«some¦every»((x) => visit(x) > 0)¦pile = pile.filter((x) => visit(x) > 0)¦x = pile.reduce(visit, 1)¦pile = pile.flatMap((x) => [visit(x)])¦a = ofRow(pile.map(visit))»; }',
    'for (let k = «0¦-2», end = y % 5; k «<¦<=» end; k++) { <leave> <do> }',
    'for (let k = x & 3; k «>¦>=» -1 && <test>; k -= 2) { <leave> <do> }',
    'for (let k = 0, j = 3; k < j; k++, j--) { <leave> <do> }',
    'for (let k = 0; k < 3; k = k + 1 + (bump(p, 0) & 0)) { <leave> <do> }',
    '{ let z; for (z = 0; ; ) { if (z++ > 2) break; <leave> <do> } }',
    '{ let z = k; while («z > 0¦z-- > 0») { z -= 1; <leave> <do> } }',
    '{ let z = 0; do { <leave> <do> } while (++z < k); }',
    'for (let item of <items>) { <leave> item ^= 1; x ^= item; <do> }',
    '{ const all = <items>; for (const [k, z] of all.entries()) { <leave> y ^= z; <do> } }',
    '{ const all = <boxes>; for (let p of all) { <leave> <do> } }',
    'switch (<n> & 3) { case 0: { <do> break; } case 1: case 2: break; default: { <do> } }',
    'switch (k) { default: case 0: y = <n>; break; case 1: if (<test>) break; x = <n>; }',
    "y = ((y) => { switch (<name>) { case 'red': return <n>; case '': <do> return y; default: return 0; } })(k);",
    'switch (<maybe>) { case null: <do> break; case 1: }',
  ],
};
