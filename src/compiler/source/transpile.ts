import { ts } from 'ts-morph';
import { CompileError } from '../compile-error.ts';
import { declarationsIn, type FunctionNode, isFunctionNode } from './tree.ts';

/** A TypeScript file as CommonJS that also exports its private constants, and marks each function. */
export interface Transpiled {
  readonly source: ts.SourceFile;
  readonly code: string;
  readonly declarations: ReadonlyMap<string, ts.Node>;
}

/** The export that holds a getter for each top-level name. */
export const SCOPE_EXPORT = '__countersignScope';

const MARK = /countersign-function-(\d+)/g;
const marked: FunctionNode[] = [];
const latest = new Map<string, Transpiled>();

export function transpile(file: string, text: string): Transpiled {
  const known = latest.get(file);
  if (known?.source.text === text) return known;
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.ES2023, true);
  const declarations = new Map(
    source.statements
      .filter((statement) => !ts.isBlock(statement) && !ts.isIterationStatement(statement, false))
      .flatMap((statement) => [...declarationsIn(statement)].filter(([, node]) => isTopLevel(node))),
  );
  const getters = [...declarations.keys()].map((name) => `${name}: () => ${name}`);
  const { outputText, diagnostics = [] } = ts.transpileModule(
    `${markFunctions(source)}\n;export const ${SCOPE_EXPORT} = { ${getters.join(', ')} };`,
    {
      compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2023 },
      reportDiagnostics: true,
    },
  );
  for (const { file: broken, start, messageText } of diagnostics) {
    const line = broken && broken.getLineAndCharacterOfPosition(start ?? 0).line + 1;
    throw new CompileError(file, line, ts.flattenDiagnosticMessageText(messageText, ' '), 'Fix the syntax.');
  }
  const transpiled = { source, code: outputText, declarations };
  latest.set(file, transpiled);
  return transpiled;
}

/** The syntax of a function that came from a transpiled file. */
export function nodeOfFunction(value: unknown): FunctionNode | undefined {
  if (typeof value !== 'function') return undefined;
  // The functions inside this one are marked too, all with higher numbers.
  return marked[Math.min(...Array.from(String(value).matchAll(MARK), (match) => Number(match[1])))];
}

function isTopLevel(declaration: ts.Node): boolean {
  const statement = ts.findAncestor(declaration, ts.isStatement);
  return statement !== undefined && ts.isSourceFile(statement.parent) && !ts.isParameter(declaration);
}

/** Puts a numbered string into each function's body, and keeps every line where it is. */
function markFunctions(source: ts.SourceFile): string {
  const insertions: [at: number, text: string][] = [];
  const visit = (node: ts.Node): void => {
    if (isFunctionNode(node) && node.body) {
      const { body } = node;
      const mark = `'countersign-function-${marked.push(node) - 1}'`;
      if (ts.isBlock(body)) insertions.push([body.getStart() + 1, `${mark};`]);
      else insertions.push([body.getStart(), `(${mark}, `], [body.end, ')']);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return insertions
    .sort(([first], [second]) => second - first)
    .reduce((text, [at, inserted]) => text.slice(0, at) + inserted + text.slice(at), source.text);
}
