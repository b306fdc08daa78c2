// The forms of declarations, loops and functions that rules may have, in a referee and in a circuit alike.
import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { type FunctionNode, unwrap } from './tree.ts';

/** Whether a statement does nothing where it stands. */
export function isDeclarationOnly(node: ts.Statement): boolean {
  return (
    ts.isEmptyStatement(node) ||
    ts.isFunctionDeclaration(node) ||
    ts.isInterfaceDeclaration(node) ||
    ts.isTypeAliasDeclaration(node)
  );
}

/** The array in `array.entries()`. */
function entriesOf(node: ts.Expression): ts.Expression | undefined {
  const callee =
    ts.isCallExpression(node) && node.arguments.length === 0 && !ts.isOptionalChain(node) && node.expression;
  return callee && ts.isPropertyAccessExpression(callee) && callee.name.text === 'entries'
    ? callee.expression
    : undefined;
}

/** Refuses `var` and `using`, and says whether the list is `const`. */
export function requireBlockScope(list: ts.VariableDeclarationList): boolean {
  const keyword = list.flags & ts.NodeFlags.BlockScoped;
  if (keyword !== ts.NodeFlags.Let && keyword !== ts.NodeFlags.Const)
    fail(list, 'Rules have only `let` and `const`.', 'let');
  return keyword === ts.NodeFlags.Const;
}

/** The three parts of a `for`. A `while` or `do` has only the test. */
export function loopHead(
  node: ts.ForStatement | ts.WhileStatement | ts.DoStatement,
): Pick<ts.ForStatement, 'initializer' | 'condition' | 'incrementor'> {
  return ts.isForStatement(node) ? node : { condition: node.expression };
}

export interface ForOfHead {
  readonly variable: ts.VariableDeclaration;
  readonly isConst: boolean;
  /** Without its `.entries()`, if it has that. */
  readonly array: ts.Expression;
  /** Whether each round gets `[index, item]`. */
  readonly isNumbered: boolean;
}

export function forOfHead({ initializer, expression }: ts.ForOfStatement): ForOfHead {
  if (!ts.isVariableDeclarationList(initializer))
    fail(initializer, "The loop doesn't declare its variable.", 'forOf');
  const numbered = entriesOf(unwrap(expression));
  return {
    variable: initializer.declarations[0],
    isConst: requireBlockScope(initializer),
    array: numbered ?? expression,
    isNumbered: numbered !== undefined,
  };
}

/** Each part of a pattern, after the index or field that it takes. One that is refused throws in its turn. */
export function* patternParts(pattern: ts.BindingPattern): Generator<[string | number, ts.BindingElement]> {
  for (const [index, element] of pattern.elements.entries()) {
    if (ts.isOmittedExpression(element)) continue;
    const key = element.propertyName ?? element.name;
    if (element.dotDotDotToken || ts.isComputedPropertyName(key))
      fail(element, `${quote(element)} is not a plain name in a pattern.`, 'nameParts');
    yield [ts.isArrayBindingPattern(pattern) ? index : (key as ts.Identifier).text, element];
  }
}

/** The functions that exist from the start of their block, even if they stand after a `return`. */
export function hoistedIn(statements: readonly ts.Statement[]): [ts.Identifier, FunctionNode][] {
  return statements
    .filter(ts.isFunctionDeclaration)
    .flatMap((node) => (node.name && node.body ? [[node.name, node]] : []));
}

export function isAsyncOrGenerator(node: FunctionNode): boolean {
  return Boolean(node.asteriskToken || ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async);
}
