import { join } from 'node:path';
import { Project } from 'ts-morph';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';

const project = new Project({
  tsConfigFilePath: join(PACKAGE_ROOT, 'tsconfig.json'),
  skipAddingFilesFromTsConfig: true,
});

function complaintsAbout(step: string) {
  const rules = `import { accept, blank, defineGame, oneOf, struct, tagged, uint } from 'countersign';
    const State = struct({ phase: oneOf('bid', 'over'), count: uint(9) });
    export default defineGame({ name: 'typed', seats: 2, state: State, input: tagged({ bid: { count: uint(9) }, liar: {} }),
      setup: () => ({ phase: 'bid', count: 0 }), awaited: () => 1, check: () => accept(), outcome: () => [1, 1], step: ${step} });`;
  const file = project.createSourceFile(join(PACKAGE_ROOT, 'examples/typed.ts'), rules, { overwrite: true });
  return project
    .getProgram()
    .getSemanticDiagnostics(file)
    .map((diagnostic) => diagnostic.getCode());
}

test("a rule's types come from the schemas, with no annotation", () => {
  expect(complaintsAbout("(s) => ({ ...s, phase: 'over' })")).toEqual([]);
  expect(complaintsAbout("(s, [move]) => (move.kind === 'bid' ? { ...s, count: move.count } : s)")).toEqual(
    [],
  );
  expect(complaintsAbout("(s) => ({ ...s, phase: 'done' })")).toHaveLength(1);
  expect(complaintsAbout('(s, [move]) => ({ ...s, count: move.count })')).toHaveLength(1);
});
