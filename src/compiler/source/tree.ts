import { relative } from 'node:path';
import { ts } from 'ts-morph';

export type FunctionNode =
  ts.FunctionDeclaration | ts.FunctionExpression | ts.ArrowFunction | ts.MethodDeclaration;

export function isFunctionNode(node: ts.Node): node is FunctionNode {
  return (
    ts.isFunctionDeclaration(node) ||
    ts.isFunctionExpression(node) ||
    ts.isArrowFunction(node) ||
    ts.isMethodDeclaration(node)
  );
}

export function functionName(node: FunctionNode): string {
  return (node.name ?? ts.getNameOfDeclaration(node))?.getText() ?? 'inline';
}

/** Without `this`, which is only a type and takes no argument. */
export function parametersOf(node: FunctionNode): ts.ParameterDeclaration[] {
  return node.parameters.filter(({ name }) => !ts.isIdentifier(name) || name.text !== 'this');
}

/** The file and line on which a node starts. */
export function lineOf(node: ts.Node): string {
  const source = node.getSourceFile();
  return `${relative('.', source.fileName)}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}

/** Skips what has no effect at run time. */
export function unwrap(node: ts.Expression): ts.Expression {
  const isWrapper =
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return isWrapper ? unwrap(node.expression) : node;
}

/** The first node at or under `node` that passes `test`, without looking inside those that `skip` names. */
export function findWithin(
  node: ts.Node,
  test: (node: ts.Node) => boolean,
  skip?: (node: ts.Node) => boolean,
): ts.Node | undefined {
  if (test(node)) return node;
  return skip?.(node) ? undefined : ts.forEachChild(node, (child) => findWithin(child, test, skip));
}

export function isLogical(operator: string): boolean {
  return ['&&', '||', '??'].includes(operator);
}

export function isEquality(operator: string): boolean {
  return /^[=!]==?$/.test(operator);
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  return (
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind >= ts.SyntaxKind.FirstAssignment &&
    node.operatorToken.kind <= ts.SyntaxKind.LastAssignment
  );
}

export function isIncrement(node: ts.Node): node is ts.PrefixUnaryExpression | ts.PostfixUnaryExpression {
  return (
    (ts.isPrefixUnaryExpression(node) || ts.isPostfixUnaryExpression(node)) &&
    (node.operator === ts.SyntaxKind.PlusPlusToken || node.operator === ts.SyntaxKind.MinusMinusToken)
  );
}

/** The values that `scope` declares, outside the functions in it. */
export function declarationsIn(scope: ts.Node): Map<string, ts.Node> {
  const declarations = new Map<string, ts.Node>();
  const visit = (node: ts.Node): void => {
    const declares =
      ts.isVariableDeclaration(node) ||
      ts.isBindingElement(node) ||
      ts.isParameter(node) ||
      ts.isFunctionDeclaration(node) ||
      ts.isEnumDeclaration(node) ||
      ts.isImportClause(node) ||
      ts.isImportSpecifier(node) ||
      ts.isNamespaceImport(node);
    if (declares && node.name && ts.isIdentifier(node.name) && !ts.isTypeOnlyImportDeclaration(node)) {
      declarations.set(node.name.text, node);
    }
    const isOpaque = ts.isFunctionLike(node) || ts.isTypeNode(node);
    if (node === scope || !isOpaque) ts.forEachChild(node, visit);
  };
  visit(scope);
  return declarations;
}

export function isAccess(node: ts.Node): node is ts.AccessExpression {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

const KEYWORDS = new Map<ts.SyntaxKind, unknown>([
  [ts.SyntaxKind.TrueKeyword, true],
  [ts.SyntaxKind.FalseKeyword, false],
  [ts.SyntaxKind.NullKeyword, null],
]);

/** What a literal of a number, a bigint, a name, a boolean or null stands for. */
export function literalData(node: ts.Node): { data: unknown } | undefined {
  if (ts.isNumericLiteral(node)) return { data: Number(node.text) };
  if (ts.isBigIntLiteral(node)) return { data: BigInt(node.text.slice(0, -1)) };
  if (ts.isStringLiteralLike(node)) return { data: node.text };
  return KEYWORDS.has(node.kind) ? { data: KEYWORDS.get(node.kind) } : undefined;
}
