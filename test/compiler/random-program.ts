import { pick, type Random } from '../../src/index.ts';

// Programs carry guards: $n(…) around a number, $b(…) around a bigint and $i(…) around an index. With the guards
// defined, a program throws exactly where the referee may revert. With them erased, it is in the subset.

export const GUARDS = `
const $n = (n) => { if (!Number.isSafeInteger(n)) throw new RangeError(); return n; };
const $b = (b) => { if (b < 0n || b >= 2n ** 256n) throw new RangeError(); return b; };
const $i = (i) => { if (!(i >= 0 && i < 4)) throw new RangeError(); return i; };`;

export const eraseGuards = (text: string) => text.replace(/\$[nbi]\(/g, '(');

export const SHARED = `
const TABLE = [[3, -1, 4, 1], [500, 9, -2, 6], [0, 0, 2 ** 40, 7], [5, 3, 5, 8]];
const ROWS = [{ n: 4, b: 9n }, { n: -90, b: 2n ** 200n }, { n: 0, b: 0n }, { n: 31, b: 255n }];
function bump(box, by) { box.n = $n(box.n + by); box.items[box.n & 3] = by; return box.n; }
function mix(first, second = 3) { return $n($n(first * 31) - second) % 1000003; }
function larger(first, second) { return first.n > second.n ? first : second; }`;

/** The body of a function of the numbers `x` and `y` and the bigints `a` and `b`, which returns a bigint. */
export function randomProgram(random: Random) {
  const choose = (...options: (() => string)[]) => pick(options, random)();
  const any = (...options: string[]) => pick(options, random);
  const numbers = ['x', 'y'];
  const counters: string[] = [];
  let names = 0;

  const box = () => any('p', 'q', 'larger(p, q)');
  const index = (depth: number) => `$i(${number(depth)} ${random() < 0.97 ? '& 3' : '% 5'})`;
  const variable = () => any(...numbers, ...counters, 'p.n', 'q.n');
  // One side of each operator varies, so that no constant is out of range at compile time.
  const varying = (depth: number): string => (depth > 0 ? number(depth) : variable());
  const operand = (depth: number) =>
    random() < 0.4 ? any('1', '2', '7', '(-3)', '31', '33', '1000', '4294967297') : varying(depth);

  function number(depth: number): string {
    if (depth <= 0) return variable();
    const less = depth - 1 - Math.floor(random() * 2);
    return choose(
      () => `$n(${varying(less)} ${any('+', '-', '*')} ${operand(less)})`,
      () => `$n(${operand(less)} ${any('+', '-')} ${varying(less)})`,
      () => `(${varying(less)} ${any('&', '|', '^', '<<', '>>', '>>>')} ${operand(less)})`,
      () => `(${operand(less)} ${any('&', '<<', '>>', '>>>')} ${varying(less)})`,
      () =>
        any(`$n(${varying(less)} % (${operand(less)} | 1))`, `div(${operand(less)}, ${varying(less)} | 1)`),
      () => `${any('Math.min', 'Math.max', 'mix')}(${varying(less)}, ${operand(less)})`,
      () => `(${any('-', '~', 'Math.abs', 'mix')}(${varying(less)}))`,
      () => `(${test(less)} ? ${operand(less)} : ${operand(less)})`,
      () =>
        any(`${box()}.items[${index(less)}]`, `TABLE[${index(less)}][${index(0)}]`, `ROWS[${index(less)}].n`),
      () => `bump(${box()}, ${operand(less)})`,
      () => `$n(${any('++', '--')}${any(...numbers)})`,
      () => `$n(Number(${bigint(less)} ${any('& 0xffffn', '% 1000n', '>> 204n')}))`,
    );
  }

  function bigint(depth: number): string {
    if (depth <= 0) return any('a', 'b');
    const other = () => (random() < 0.4 ? any('1n', '3n', '0xffn', '(1n << 130n)') : bigint(depth - 1));
    const count = () => `BigInt(${number(depth - 1)} & ${any('7', '63', '511')})`;
    return choose(
      () => `(${bigint(depth - 1)} ${any('&', '|', '^')} ${other()})`,
      () =>
        `$b((${bigint(depth - 1)} >> ${any('1n', '128n', '200n')}) ${any('+', '+', '*', '-')} ${other()})`,
      () => `((${bigint(depth - 1)} ${any('+', '-', '*')} ${other()}) & ${bigint(0)})`,
      () => `(${bigint(depth - 1)} ${any('/', '%')} (${other()} | 1n))`,
      () => any(`(${other()} >> ${count()})`, `$b((${other()} & 0xffffn) << ${count()})`),
      () => any(`(${bigint(0)} & ~${other()})`, `BigInt(Math.abs(${number(depth - 1)}))`),
      () => any(`ROWS[${index(depth - 1)}].b`, `keccak(${bigint(depth - 1)})`),
    );
  }

  function test(depth: number): string {
    const comparison = any('<', '<=', '>', '>=', '===', '!==');
    if (depth > 0 && random() < 0.4) return `(${test(depth - 1)} ${any('&&', '||')} !${test(depth - 1)})`;
    if (random() < 0.2) return `(${bigint(depth)} ${comparison} ${bigint(0)})`;
    return `(${varying(depth)} ${comparison} ${operand(depth)})`;
  }

  function block(depth: number, length = 2): string {
    const declared = numbers.length;
    const statements = Array.from({ length }, () => statement(depth));
    numbers.length = declared;
    return statements.join('\n');
  }

  function loop(head: (counter: string) => string, depth: number): string {
    const counter = `i${names++}`;
    const text = head(counter);
    counters.push(counter);
    const body = `if ${test(0)} ${any('continue', 'break')};\n${block(depth - 1)}`;
    counters.pop();
    return `${text} {\n${body}\n}`;
  }

  function statement(depth: number): string {
    const simple = [
      () => {
        const declaration = `let n${names} = ${operand(2)};`;
        numbers.push(`n${names++}`);
        return declaration;
      },
      () => `$n(${any(...numbers, 'p.n')} ${any('=', '+=', '-=', '*=', '^=', '>>=')} ${operand(2)});`,
      () => `$n(${box()}.items[${index(1)}] ${any('=', '+=', '|=')} ${operand(2)});`,
      () => `${any('a', 'b')} ${any('=', '^=')} ${bigint(2)};`,
      () => any('q = p;', `q = { ...p, n: ${number(1)} };`, '[p, q] = [q, p];', 'p.items = [...q.items];'),
    ];
    if (depth <= 0) return choose(...simple);
    return choose(
      ...simple,
      () => `if ${test(2)} {\n${block(depth - 1)}\n} else {\n${block(depth - 1, 1)}\n}`,
      () => loop((i) => `for (let ${i} = ${any('0', '-2')}; ${i} ${any('<', '<=')} y % 6; ${i}++)`, depth),
      () => loop((i) => `for (let ${i} = x & 7; ${i} ${any('>', '>=')} -1; ${i} -= 2)`, depth),
      () => loop((i) => `for (const ${i} of ${any('p.items', `TABLE[${index(1)}]`)})`, depth),
      () =>
        `switch (${number(1)} & 3) {\ncase 0: {\n${block(0, 1)}\nbreak;\n}\ncase 1: case 2: break;\ndefault: {\n${block(0, 1)}\n}\n}`,
    );
  }

  return `let p = { n: x, items: [1, y, 3, 4] };
let q = { n: 5, items: filled(4, y) };
${block(2, 5)}
return summary(x, y, a, b, p, q);`;
}

export const SUMMARY = `function summary(x, y, a, b, p, q) {
  let hash = keccak(word($n(x)), word($n(y)), a, b, word(p.n), word(q.n));
  for (const item of [...p.items, ...q.items]) hash = keccak(hash, word(item));
  return hash;
}`;
