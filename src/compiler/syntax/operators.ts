import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { coerce, mismatch, present } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import type { Program } from '../model/program.ts';
import { BIGINT, BOOLEAN, describeType, isInteger, NUMBER } from '../model/types.ts';
import { computed, constant, type Value } from '../model/value.ts';
import { integerLiteral } from '../solidity/text.ts';
import type { Rounding } from '../source/call-forms.ts';
import { isEquality } from '../source/tree.ts';
import { keepsLowBits, lowBits, MAX_SHIFT, negativeBigint, onBigints } from './bigints.ts';
import { equality } from './equality.ts';
import { onNumbers, roundedQuotient, toInt32 } from './numbers.ts';

/** Folds constants with JavaScript's own operators, which take two bigints as well as two numbers. */
const FOLD: Record<string, (left: number, right: number) => unknown> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '**': (left, right) => left ** right,
  '&': (left, right) => left & right,
  '|': (left, right) => left | right,
  '^': (left, right) => left ^ right,
  '<<': (left, right) => left << right,
  '>>': (left, right) => left >> right,
  '>>>': (left, right) => left >>> right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

export function applyOperator(
  frame: Frame,
  operator: string,
  first: Value,
  second: Value,
  node: ts.Node,
): Value {
  const { program } = frame;
  if (isEquality(operator)) return equality(frame, operator, first, second, node);
  if (!Object.hasOwn(FOLD, operator)) fail(node, `Rules have no \`${operator}\` here.`, 'subset');
  const [left, right] = integerOperands(program, operator, first, second, node);
  if (left.constant && right.constant) return fold(program, operator, left, right, node);
  if (operator === '/' && left.type === NUMBER)
    fail(node, '`/` on numbers gives fractions, which the EVM lacks.', 'divide');
  if (operator === '**' && left.constant?.data === 2n)
    return applyOperator(frame, '<<', constant(1n), right, node);
  const takesLoose = left.type === BIGINT && keepsLowBits(operator);
  const lowered = takesLoose ? looseOperand(program, left, node) : program.lower(left, node);
  const other =
    takesLoose && operator !== '<<' ? looseOperand(program, right, node) : program.lower(right, node);
  if (/^[<>]=?$/.test(operator)) return computed(BOOLEAN, `(${lowered.code} ${operator} ${other.code})`);
  return (left.type === NUMBER ? onNumbers : onBigints)(program, operator, lowered, other);
}

/** `Math.floor(left / right)` and its like. */
export function divide(
  program: Program,
  rounding: Rounding,
  left: Value,
  right: Value,
  node: ts.Node,
): Value {
  const [dividend, divisor] = [left, right].map((side) => coerce(program, side, NUMBER, node));
  requireDivisor(divisor, node);
  if (!dividend.constant || !divisor.constant) return roundedQuotient(program, rounding, dividend, divisor);
  return constant(Math[rounding](Number(dividend.range.min) / Number(divisor.range.min)));
}

function integerOperands(
  program: Program,
  operator: string,
  first: Value,
  second: Value,
  node: ts.Node,
): Value[] {
  const [left, right] = [first, second].map((side) => present(program, side, node));
  for (const side of [left, right]) program.typeKept(side, node);
  if (!isInteger(left.type) || (operator === '>>>' && left.type === BIGINT)) {
    fail(node, `\`${operator}\` doesn't work on ${describeType(left.type)} in rules.`, 'numbers');
  }
  if (right.type !== left.type)
    mismatch(right.type, left.type, ts.isBinaryExpression(node) ? node.right : node);
  if (operator === '/' || operator === '%') requireDivisor(right, node);
  return [left, right];
}

function requireDivisor(divisor: Value, node: ts.Node): void {
  if (divisor.constant && !divisor.constant.data) fail(node, 'This divides by zero.', 'divisor');
}

function fold(program: Program, operator: string, left: Value, right: Value, node: ts.Node): Value {
  if (left.type === BIGINT && ['**', '<<', '>>'].includes(operator)) {
    const { range } = program.lower(right, node);
    if (operator !== '>>' && range.max > MAX_SHIFT)
      fail(node, `${quote(node)} is far too wide.`, 'splitWord');
  }
  return constant(FOLD[operator](left.constant?.data as number, right.constant?.data as number));
}

/** A bigint that may be negative. */
function looseOperand(program: Program, operand: Value, node: ts.Node): Value {
  const data = operand.constant?.data as bigint | undefined;
  if (data !== undefined && data < 0n)
    return negativeBigint(`uint256(${integerLiteral(BigInt.asUintN(256, data))})`);
  return operand.loose ? operand : program.lower(operand, node);
}

/** `+`, `-` or `~`. */
export function evaluateSign(frame: Frame, node: ts.PrefixUnaryExpression): Value {
  const { program } = frame;
  const operand = present(program, frame.evaluate(node.operand), node.operand);
  const isPlus = node.operator === ts.SyntaxKind.PlusToken;
  if (operand.type !== NUMBER && (isPlus || operand.type !== BIGINT))
    mismatch(operand.type, NUMBER, node.operand);
  if (isPlus) return { ...operand, lookup: undefined };
  const negates = node.operator === ts.SyntaxKind.MinusToken;
  const data = operand.constant?.data as number;
  if (operand.constant) return constant(negates ? -data : ~data);
  if (operand.type === BIGINT) return negativeBigint(`(${negates ? '0 - ' : '~'}${lowBits(operand)})`);
  const { code, range } = negates ? operand : toInt32(program, operand);
  const less = negates ? 0n : 1n;
  return computed(NUMBER, `(${negates ? '-' : '~'}${code})`, {
    min: -range.max - less,
    max: -range.min - less,
  });
}
