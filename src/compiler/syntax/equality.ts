import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { coerce, mismatch } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import { joinTypes } from '../model/join.ts';
import { ABSENT, BIGINT, BOOLEAN, isComposite, presentType } from '../model/types.ts';
import { computed, constant, type Value } from '../model/value.ts';
import { areSameBigints, isAbsent } from '../solidity/optionals.ts';

export function negation({ constant: known, code }: Value): Value {
  return known ? constant(!known.data) : computed(BOOLEAN, `(!${code})`);
}

export function equality(frame: Frame, operator: string, left: Value, right: Value, node: ts.Node): Value {
  const equal =
    operator.length === 3 ? strictlyEqual(frame, left, right, node) : looselyEqual(frame, left, right, node);
  return operator.startsWith('!') ? negation(equal) : equal;
}

/** Whether the value is null or undefined. */
export function absence(frame: Frame, value: Value, node: ts.Node): Value {
  frame.expectAbsence(value);
  if (value.constant) return constant(value.type === ABSENT);
  if (value.type.kind === 'optional' && value.type !== ABSENT) return computed(BOOLEAN, isAbsent(value.code));
  frame.drop(frame.program.lower(value, node));
  return constant(value.type === ABSENT);
}

function looselyEqual(frame: Frame, left: Value, right: Value, node: ts.Node): Value {
  const isNull = (side: Value): boolean => side.type === ABSENT && side.constant !== undefined;
  if (!isNull(left) && !isNull(right))
    fail(node, `${quote(node)} may convert its operands.`, 'strictEquality');
  return absence(frame, isNull(right) ? left : right, node);
}

function strictlyEqual(frame: Frame, left: Value, right: Value, node: ts.Node): Value {
  const { program } = frame;
  const sides = [left, right];
  const asksAbsence = sides.some(({ type }) => type === ABSENT);
  // `board[index] === seat` is false past the end of the board. The library keeps within its arrays.
  if (!frame.callee.isLibrary) for (const side of sides) frame.expectAbsence(side);
  if (!asksAbsence && isComposite(presentType(left.type))) {
    fail(node, `${quote(node)} asks whether two objects or arrays are the same one.`, 'compareParts');
  }
  if (asksAbsence && left.constant && right.constant)
    return constant(left.constant.data === right.constant.data);
  const [own, others] = sides.map((side) => program.typeKept(side, node));
  const type =
    joinTypes(own, others) ?? mismatch(others, own, ts.isBinaryExpression(node) ? node.right : node);
  if (left.constant && right.constant) return constant(left.constant.data === right.constant.data);
  const [one, other] = sides.map((side) => coerce(program, side, type, node));
  const [first, second] = [program.typed(one), other.code];
  const areBoxed = !asksAbsence && type.kind === 'optional' && type.inner === BIGINT;
  return computed(
    BOOLEAN,
    areBoxed ? areSameBigints(program.unit, first, second) : `(${first} == ${second})`,
  );
}
