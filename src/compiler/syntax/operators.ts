import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { type Frame, requireType } from '../model/frame.ts';
import type { Program } from '../model/program.ts';
import { BIGINT, BOOLEAN, isComposite, isInteger, NUMBER } from '../model/types.ts';
import { computed, constant, type Value } from '../model/value.ts';
import { integerLiteral } from '../solidity/text.ts';
import { onBigints, onNumbers, toInt32 } from './arithmetic.ts';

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
  '===': (left, right) => left === right,
  '!==': (left, right) => left !== right,
};

const REMEDIES: Record<string, string> = {
  '==': 'Use `===`.',
  '!=': 'Use `!==`.',
  '??': 'Rules have no undefined or null, so drop it.',
};

export function applyOperator(
  program: Program,
  operator: string,
  left: Value,
  right: Value,
  node: ts.Node,
): Value {
  if (!(operator in FOLD)) {
    fail(node, `Rules have no \`${operator}\`.`, REMEDIES[operator] ?? 'Say it with plain comparisons.');
  }
  const isEquality = operator === '===' || operator === '!==';
  for (const side of [left, right]) if (side.type.kind === 'static') program.lower(side, node);
  if (isEquality && isComposite(left.type)) {
    fail(node, `${quote(node)} asks whether two objects or arrays are the same one.`, 'Compare their parts.');
  }
  if (!isEquality && (!isInteger(left.type) || (operator === '>>>' && left.type === BIGINT))) {
    fail(node, `\`${operator}\` doesn't work on ${left.type.key} in rules.`, 'Use it on numbers.');
  }
  requireType(right, left.type, ts.isBinaryExpression(node) ? node.right : node);
  if (operator === '/' || operator === '%') requireDivisor(right, node);
  if (left.constant && right.constant) {
    if (left.type === BIGINT && operator === '**') program.lower(right, node);
    return constant(FOLD[operator](left.constant.data as number, right.constant.data as number));
  }
  if (operator === '/' && left.type === NUMBER) {
    fail(node, '`/` on numbers gives fractions, which the EVM lacks.', 'Use `div(a, b)`.');
  }
  if (operator === '**') fail(node, '`**` takes only constants.', 'Use a shift, a table or a loop.');
  const [first, second] = lowerOperands(program, operator, [left, right], node);
  if (isEquality || /^[<>]=?$/.test(operator)) {
    return computed(BOOLEAN, `(${first.code} ${operator.slice(0, 2)} ${second.code})`);
  }
  return (left.type === NUMBER ? onNumbers : onBigints)(program, operator, first, second);
}

export function requireDivisor(divisor: Value, node: ts.Node): void {
  if (divisor.constant && !divisor.constant.data) fail(node, 'This divides by zero.', 'Use another divisor.');
}

/** One side of `&` may be a negative bigint. */
function lowerOperands(program: Program, operator: string, operands: Value[], node: ts.Node): Value[] {
  const isNegative = ({ negative, constant: known }: Value): boolean =>
    negative === true || (typeof known?.data === 'bigint' && known.data < 0n);
  const excused = operator === '&' ? operands.findIndex(isNegative) : -1;
  return operands.map((operand, index) => {
    if (index !== excused) return program.lower(operand, node);
    if (!operand.constant) return operand;
    return negativeBigint(integerLiteral(BigInt.asUintN(256, operand.constant.data as bigint)));
  });
}

function negativeBigint(code: string): Value {
  return { ...computed(BIGINT, code), negative: true };
}

export function evaluatePrefix(frame: Frame, node: ts.PrefixUnaryExpression): Value {
  const { program } = frame;
  if (node.operator === ts.SyntaxKind.ExclamationToken) {
    const { constant: known, code } = frame.condition(node.operand);
    return known ? constant(!known.data) : computed(BOOLEAN, `(!${code})`);
  }
  const operand = frame.evaluate(node.operand);
  if (node.operator === ts.SyntaxKind.PlusToken || operand.type !== BIGINT) {
    requireType(operand, NUMBER, node.operand);
  }
  if (node.operator === ts.SyntaxKind.PlusToken) return operand;
  const negates = node.operator === ts.SyntaxKind.MinusToken;
  const data = operand.constant?.data as number;
  if (operand.constant) return constant(negates ? -data : ~data);
  const lowered = program.lower(operand, node.operand);
  if (operand.type === BIGINT) return negativeBigint(`(${negates ? '0 - ' : '~'}${lowered.code})`);
  const { code, range } = negates ? lowered : toInt32(program, lowered);
  const less = negates ? 0n : 1n;
  return computed(NUMBER, `(${negates ? '-' : '~'}${code})`, {
    min: -range.max - less,
    max: -range.min - less,
  });
}
