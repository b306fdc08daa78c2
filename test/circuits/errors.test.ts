import { expect, test } from 'vitest';
import { compilePrivateRules } from '../../src/compiler/index.ts';
import { array, bool, defineGame, hide, struct, tagged, uint } from '../../src/index.ts';
import { writePrivateGame } from './private-game.ts';
import { functionWith, REFUSED_PRIVATELY, SKETCH } from './refused.ts';

const compile = (...bodies: string[]) =>
  compilePrivateRules(writePrivateGame(bodies.map(functionWith), SKETCH));

test.each(REFUSED_PRIVATELY)(
  '%s is refused with its line, and its remedy compiles',
  (body, message, remedied) => {
    const line = body.includes('loop(') ? 4 : 3;
    expect(() => compile(body)).toThrow(
      new RegExp(`\\.ts:${line}: .*${message.source}.*\\n.*\\n +${line} \\| `),
    );
    expect(compile(remedied).r0.gates.length).toBeGreaterThan(0);
  },
);

test('one build tells of a problem in each rule', () => {
  expect(() => compile('a = a / 2;', '', 'TABLE[0] = a;')).toThrow(
    /\.ts:3: .*fractions.*\.ts:5: .*constant/s,
  );
});

test('the costs name the lines, the costliest first', () => {
  const { costs } = compile('a = a % 3;\nfor (let i = 0; i < 20; i++) a = (a * a + i) % 7;').r0;
  expect(costs.map(({ place }) => place.replace(/.*\.ts:/, ''))).toEqual([
    'commitments and schemas',
    '4',
    '3',
  ]);
});

const cups = hide({ secret: struct({ n: uint(3) }) });
const run = () => ({});

test.each([
  [/tagged with the kind peek/, { peek: cups.rule({ run }) }],
  [/named after no kind/, { go: cups.rule({ run }) }, { input: struct({ n: bool }) }],
  [/tells m, which the input lacks/, { go: cups.rule({ run, tells: ['m'] }) }],
  [/only one of `facts` and `factsOf`/, { go: cups.rule({ run, facts: bool }) }],
  [/`choice` that is no struct/, { go: cups.rule({ run, choice: bool }) }],
  [
    /has the choice n, and so has its input/,
    { go: cups.rule({ run, choice: struct({ n: bool }), tells: [] }) },
  ],
  [/needs a field `secret` with the same schema/, { go: cups.show('secret') }],
  [/one call of hide/, { go: cups.rule({ run }), stop: hide({}).rule({ run }) }],
  [/A secret is a struct/, { go: hide({ secret: array(bool, 2) }).rule({ run }) }],
  [/no field named salt/, { go: hide({ secret: struct({ salt: bool }) }).rule({ run }) }],
  [/needs isChance and roll/, { go: hide({ dice: { count: 1, sides: 6 } }).rule({ run }) }],
  [/both private rules and circuits/, { go: cups.rule({ run }) }, { circuits: {} }],
])('a game is refused as it is defined: %s', (message, privately, more = {}) => {
  const input = tagged({ go: { n: bool }, stop: {} });
  expect(() => defineGame({ name: 'odd', seats: 2, state: bool, input, privately, ...more })).toThrow(
    message,
  );
});
