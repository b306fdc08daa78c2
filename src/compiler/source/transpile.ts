import { ts } from 'ts-morph';
import { CompileError, type Problem, placeIn } from '../compile-error.ts';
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
  if (diagnostics.length > 0) throw syntaxError(source);
  const transpiled = { source, code: outputText, declarations };
  latest.set(file, transpiled);
  return transpiled;
}

/** The marks shift the columns, so the file is read again without them. */
function syntaxError(source: ts.SourceFile): CompileError {
  const { diagnostics = [] } = ts.transpileModule(source.text, { reportDiagnostics: true });
  const problems = diagnostics.map(({ start = 0, length = 1, messageText }): Problem => {
    const reason = ts.flattenDiagnosticMessageText(messageText, ' ');
    return { ...placeIn(source, start, start + length), reason, remedy: 'syntax' };
  });
  const unplaced: Problem = {
    file: source.fileName,
    reason: 'It is not valid TypeScript.',
    remedy: 'syntax',
  };
  return new CompileError(...(problems.length > 0 ? problems : [unplaced]));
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
  insertions.sort(([first], [second]) => first - second);
  const pieces = insertions.map(
    ([at, text], index) => source.text.slice(insertions[index - 1]?.[0] ?? 0, at) + text,
  );
  return pieces.join('') + source.text.slice(insertions.at(-1)?.[0] ?? 0);
}
