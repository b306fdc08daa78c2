// A construct that the compiler accepts has code of its own there. So if the random programs run all of that code,
// other than its refusals, they use every construct, and a new one fails here until the grammar has it.
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { beforeAll, expect, test } from 'vitest';
import { seededRandom } from '../../src/index.ts';

/** `syntax/private-rules.ts` serves only the engine's own code. */
const TRANSLATOR =
  /src\/compiler\/(syntax\/(?!private-rules).*|model\/(coerce|join)|solidity\/(arrays|blanks|columns|copies|objects|optionals|parts))\.js$/;
const REFUSAL =
  /^[{?:| ]*(return |function |\(\) => (\{ try \{ return )?)?(fail|mismatch|unlike|noSuchField|outside)\b|^catch \{\}$/;
/** The other code that only refused rules reach, by how it starts. */
const ON_THE_WAY_TO_A_REFUSAL = [
  'calls.js: : []',
  'calls.js: ?? {}',
  'functions.js: ? undefined',
  'functions.js: throw new AlreadyReported();',
  'join.js: ? undefined',
  'variables.js: const { node, closure } = frame.callee;',
  'variables.js: { readVariable(frame, name); fail(name,',
];

const unreached: string[] = [];
let scripts = 0;
let solidity = '';

beforeAll(async () => {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  // Only what is loaded from here on is counted block by block.
  const { translateGame } = await import('../../src/compiler/translate.ts');
  const { writePrograms } = await import('./random/check.ts');
  const { programMaker } = await import('./random/program.ts');
  solidity = translateGame(writePrograms(programMaker(seededRandom('first'), true).tour())).rules;
  const { result } = await session.post('Profiler.takePreciseCoverage');
  await session.post('Debugger.enable');
  for (const { url, scriptId, functions } of result.filter(({ url }) => TRANSLATOR.test(url))) {
    const { scriptSource } = await session.post('Debugger.getScriptSource', { scriptId });
    scripts++;
    for (const { count, startOffset, endOffset } of functions.flatMap(({ ranges }) => ranges)) {
      const code = scriptSource.slice(startOffset, endOffset).replace(/\s+/g, ' ');
      if (count === 0 && !REFUSAL.test(code)) unreached.push(`${url.split('/').at(-1)}: ${code.trim()}`);
    }
  }
  session.disconnect();
});

test('the random programs reach all of the translator but its refusals', () => {
  expect(scripts).toBeGreaterThan(20);
  expect(
    unreached.filter((code) => !ON_THE_WAY_TO_A_REFUSAL.some((start) => code.startsWith(start))),
  ).toEqual([]);
});

test('the random programs call every function of the library', () => {
  const folder = new URL('../../src/compiler/library/', import.meta.url);
  const names = ['array-methods.ts', 'forms.ts'].flatMap((file) =>
    Array.from(
      readFileSync(new URL(file, folder), 'utf8').matchAll(/^export function (\w+)/gm),
      ([, name]) => `// ${name} in library/${file}`,
    ),
  );
  expect(names.length).toBeGreaterThan(20);
  expect(names.filter((name) => !solidity.includes(name))).toEqual([]);
});
