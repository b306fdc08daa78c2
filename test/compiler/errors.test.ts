import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CompileError } from '../../src/compiler/compile-error.ts';
import { compileReferee } from '../../src/compiler/referee.ts';
import { REMEDIES } from '../../src/compiler/remedies.ts';
import { translateGame } from '../../src/compiler/translate.ts';
import { compileQuickly } from './random/quick-compile.ts';
import { PREAMBLE, REFUSED } from './refused.ts';
import { gameWith, writeRules, writeScratchFile } from './scratch-game.ts';

const LINE = PREAMBLE.split('\n').length + 2;

writeScratchFile('export let counter = 0;', 'counter.ts');

const advised = new Set<string>();

function errorOf(file: string) {
  try {
    translateGame(file);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    advised.add(error.problems[0].remedy);
    return error;
  }
  return undefined;
}

const rulesWith = (member: string) =>
  writeRules(
    `${PREAMBLE}\n${gameWith(`state: State, circuits: { known: ['signal'] }, ${member}`).replace(/\n/g, '')}`,
    'countersign',
  );

const stepWith = (statement: string) => rulesWith(`step(s) { ${statement} return s; }`);

test.each(REFUSED)(
  '`%s` is a compile error at its line, whose remedy compiles',
  (statement, message, remedied, line = LINE) => {
    const file = stepWith(statement);
    const error = errorOf(file);
    expect(error).toMatchObject({ file, line, message: expect.stringMatching(message) });
    const suggested = error.remedy.match(/\w+\(/g);
    if (suggested) expect(suggested.some((call) => remedied.includes(call))).toBe(true);
    expect(errorOf(stepWith(remedied))).toBeUndefined();
  },
);

test('the remedied statements are good Solidity too', () => {
  const all = REFUSED.map(([, , remedied]) => `((s) => { ${remedied} })(s);`);
  expect(compileQuickly(translateGame(stepWith(all.join(' '))).rules)).toBeDefined();
});

test('one build reports every problem, each under its own line of code', () => {
  const file = writeRules(
    `function half(n) { return n / 2; }
${gameWith(`awaited: (s) => half(s.n) + 1, step(s) {
  const big = s.n + 1n;
  if (s.n) s.n = Math.random();
  s.n = big;
  return s; }`)}`,
    'countersign',
  );
  const { problems, message } = errorOf(file);
  expect(problems.map(({ line, remedy }) => [line, remedy])).toEqual([
    [2, 'divide'],
    [6, 'convert'],
    [7, 'compare'],
    [7, 'random'],
  ]);
  expect(message).toContain(`
     6 |   const big = s.n + 1n;
     7 |   if (s.n) s.n = Math.random();
       |                  ^^^^^^^^^^^^^`);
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
  ['awaited(s) { s.rows.forEach((row) => row.pop()); return 1; }'],
  ['awaited(s) { s.rows.filter(() => true)[0].fill(1); return 1; }'],
  ['awaited(s) { let row = [1]; s.rows.forEach((each) => { row = each; }); row[0] = 1; return 1; }'],
  ['awaited(s) { const all = []; const alias = all; alias.push(s.list); all[0][0] = 1; return 1; }'],
  [
    'awaited(s) { const all = []; const box = { all }; all.push(s.list); box.all.at(0)?.reverse(); return 1; }',
  ],
  ["awaited(s) { ({ own: [1], given: s.list })[s.n > 0 ? 'own' : 'given'][0] = 1; return 1; }"],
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
    out(s) { const box = { list: [1] }; keep(box, s.list); return box.list[0]; },
    check(s) { const next = { ...s, list: [...s.list] }; clear(next.list); clear(structuredClone(s).list); return accept(); },
    isSealed(s) { const rows = s.rows.map((row) => [...row]); rows[0][0] = 1; return s.rows.filter((row) => row[0] > 0).length > 0; }`);
  expect(errorOf(file)).toBeUndefined();
});

const REFUSED_MEMBERS: [member: string, message: RegExp, remedied: string][] = [
  [
    'awaited: (s) => s.n > 0',
    /`awaited` returns boolean, and must return number/,
    'awaited: (s) => (s.n > 0 ? 1 : 0)',
  ],
  ['step(s) { s.n = 1; }', /`step` returns void/, 'step(s) { s.n = 1; return s; }'],
  [
    'awaited(s) { s.n++; return 1; }',
    /changes an argument/,
    'awaited(s) { structuredClone(s).n++; return 1; }',
  ],
  ['check: undefined', /has no `check`/, 'check: () => accept()'],
  ['seats: 9', /Loading it fails: scratch asks for 9 seats/, 'seats: 4'],
  ['input: oneOf("größer")', /printable ASCII/, 'input: oneOf("groesser")'],
  [
    'input: tagged({ a: { n: bool }, b: { n: uint(1) } })',
    /`n` has different types/,
    'input: tagged({ a: { n: bool }, b: { m: uint(1) } })',
  ],
];

test.each(REFUSED_MEMBERS)(
  'a game with %s is refused, and its remedy compiles',
  (member, message, remedied) => {
    expect(errorOf(rulesWith(member))?.message).toMatch(message);
    expect(errorOf(rulesWith(remedied))).toBeUndefined();
  },
);

test('a referee that is too large for the EVM is refused, and fits with a smaller table', async () => {
  const withWords = (length: number) =>
    compileReferee(
      writeRules(
        `const WORDS = Array.from({ length: ${length} }, (_, at) => keccak(at));
      ${gameWith('awaited: ({ n }) => Number(keccak(WORDS[Number(keccak(n) % 560n)]) & 1n)')}`,
        'countersign',
      ),
    );
  await expect(withWords(560)).rejects.toThrow(REMEDIES.shrink);
  await withWords(6);
});

/** test/circuits/errors.test.ts follows these. */
const FOR_CIRCUITS = ['bound', 'narrow', 'privateResult', 'publicWork', 'rename', 'secretAlways'];

test('every remedy is among those that are followed here', () => {
  expect([...advised, 'exportGame', 'shrink', ...FOR_CIRCUITS].sort()).toEqual(Object.keys(REMEDIES).sort());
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
