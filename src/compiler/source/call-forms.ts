// The calls that are known by their syntax, since their arguments are no values in rules.
import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import type { Remedy } from '../remedies.ts';
import { unwrap } from './tree.ts';

export type Rounding = 'floor' | 'ceil' | 'trunc';

/** Built-ins that people reach for, each with what to use instead. */
export const REFUSED_CALLS: ReadonlyMap<unknown, Remedy> = new Map<unknown, Remedy>([
  [Math.round, 'divide'],
  [Math.random, 'random'],
  [Date.now, 'clock'],
  [Array, 'arrayFrom'],
]);

const ROUNDINGS = new Map<unknown, Rounding>([
  [Math.floor, 'floor'],
  [Math.ceil, 'ceil'],
  [Math.trunc, 'trunc'],
]);

/** `Math.floor(a / b)` and its like. */
export function roundedDivision(
  callee: unknown,
  node: ts.CallExpression,
): { rounding: Rounding; division: ts.BinaryExpression } | undefined {
  const rounding = ROUNDINGS.get(callee);
  const division = node.arguments.length === 1 && unwrap(node.arguments[0]);
  const isDivision =
    division && ts.isBinaryExpression(division) && division.operatorToken.kind === ts.SyntaxKind.SlashToken;
  return rounding && isDivision ? { rounding, division } : undefined;
}

/** The length and the callback of `Array.from({ length }, make)`. */
export function generatedArray(node: ts.CallExpression): ts.Expression[] {
  const first = node.arguments.length > 0 ? unwrap(node.arguments[0]) : undefined;
  const [length, other] = first && ts.isObjectLiteralExpression(first) ? first.properties : [];
  const count =
    length?.name?.getText() === 'length' &&
    (ts.isPropertyAssignment(length)
      ? length.initializer
      : ts.isShorthandPropertyAssignment(length) && length.name);
  if (!count || other || node.arguments.length !== 2)
    fail(node, `${quote(node)} has no form on chain.`, 'arrayFrom');
  return [count, node.arguments[1]];
}

/** `maker(length).fill(value)`, with or without `new`. An array with holes has no other use in rules. */
export function repeatedArray(
  method: ts.Expression,
  node: ts.CallExpression,
): { maker: ts.Identifier; args: ts.Expression[] } | undefined {
  const made =
    ts.isPropertyAccessExpression(method) && method.name.text === 'fill' && unwrap(method.expression);
  if (!made || !(ts.isNewExpression(made) || ts.isCallExpression(made)) || made.arguments?.length !== 1)
    return undefined;
  return ts.isIdentifier(made.expression)
    ? { maker: made.expression, args: [made.arguments[0], ...node.arguments] }
    : undefined;
}
