// Which declaration a name stands for. A local variable is known by the identifier that declares it.
import { ts } from 'ts-morph';
import { type FunctionNode, isAssignment, isFunctionNode, isIncrement, unwrap } from './tree.ts';

function namesIn(name: ts.BindingName): ts.Identifier[] {
  if (ts.isIdentifier(name)) return [name];
  return [...name.elements].flatMap((element) => (ts.isBindingElement(element) ? namesIn(element.name) : []));
}

function declaredBy(node: ts.Node | undefined): ts.Identifier[] {
  if (!node) return [];
  if (ts.isVariableStatement(node)) return declaredBy(node.declarationList);
  if (ts.isVariableDeclarationList(node)) return node.declarations.flatMap(({ name }) => namesIn(name));
  const isNamed =
    (ts.isFunctionDeclaration(node) && node.body) ||
    ts.isClassDeclaration(node) ||
    ts.isEnumDeclaration(node);
  return isNamed && node.name ? [node.name] : [];
}

function declaredIn(scope: ts.Node): ts.Identifier[] {
  if (ts.isBlock(scope) || ts.isModuleBlock(scope)) return scope.statements.flatMap(declaredBy);
  if (ts.isCaseBlock(scope)) return scope.clauses.flatMap(({ statements }) => statements.flatMap(declaredBy));
  if (ts.isForStatement(scope) || ts.isForOfStatement(scope) || ts.isForInStatement(scope)) {
    return declaredBy(scope.initializer);
  }
  if (ts.isCatchClause(scope) && scope.variableDeclaration) return namesIn(scope.variableDeclaration.name);
  if (!ts.isFunctionLike(scope)) return [];
  const own = ts.isFunctionExpression(scope) && scope.name ? [scope.name] : [];
  return [...scope.parameters.flatMap(({ name }) => namesIn(name)), ...own];
}

const declarations = new WeakMap<ts.Identifier, ts.Identifier | undefined>();

/** Undefined for a module's names and for globals. */
export function declarationOf(name: ts.Identifier): ts.Identifier | undefined {
  if (declarations.has(name)) return declarations.get(name);
  let found: ts.Identifier | undefined;
  for (let scope = name.parent; scope && !found; scope = scope.parent) {
    found = declaredIn(scope).find(({ text }) => text === name.text);
  }
  declarations.set(name, found);
  return found;
}

export function isWithin(node: ts.Node, scope: ts.Node): boolean {
  return ts.findAncestor(node, (ancestor) => ancestor === scope) !== undefined;
}

/** The local variables from around a function that it uses. */
export function capturedBy(node: FunctionNode): ts.Identifier[] {
  const captured = new Set<ts.Identifier>();
  const visit = (inner: ts.Node): void => {
    const { parent } = inner;
    const isLabel =
      (parent as ts.NamedDeclaration).name === inner && !ts.isShorthandPropertyAssignment(parent);
    const declaration = ts.isIdentifier(inner) && !isLabel && declarationOf(inner);
    if (declaration && !isWithin(declaration, node)) captured.add(declaration);
    if (!ts.isTypeNode(inner)) ts.forEachChild(inner, visit);
  };
  visit(node);
  return [...captured];
}

function writesTo(node: ts.Node, variable: ts.Identifier): boolean {
  const isTarget = (expression: ts.Expression): boolean => {
    const target = unwrap(expression);
    if (ts.isArrayLiteralExpression(target)) return target.elements.some(isTarget);
    return ts.isIdentifier(target) && target.text === variable.text && declarationOf(target) === variable;
  };
  return (isAssignment(node) && isTarget(node.left)) || (isIncrement(node) && isTarget(node.operand));
}

const writes = new WeakMap<ts.Identifier, ts.Node[]>();

function writesOf(variable: ts.Identifier): ts.Node[] {
  const known = writes.get(variable);
  if (known) return known;
  const found: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    if (writesTo(node, variable)) found.push(node);
    ts.forEachChild(node, visit);
  };
  visit(ownerOf(variable));
  writes.set(variable, found);
  return found;
}

function ownerOf(node: ts.Node): ts.Node {
  return ts.findAncestor(node, isFunctionNode) ?? node.getSourceFile();
}

/** Whether anything assigns to the variable, or with `scope`, anything under that. */
export function isAssigned(variable: ts.Identifier, scope?: ts.Node): boolean {
  return writesOf(variable).some((write) => !scope || isWithin(write, scope));
}

/** Whether a function inside the variable's own assigns to it. */
export function isAssignedByClosure(variable: ts.Identifier): boolean {
  return writesOf(variable).some((write) => ownerOf(write) !== ownerOf(variable));
}
