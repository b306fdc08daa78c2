import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { type Frame, requireType } from '../model/frame.ts';
import { BIGINT, BOOLEAN, isComposite, VOID } from '../model/types.ts';
import { computed, constant, reach, type Value } from '../model/value.ts';
import { bare, block } from '../solidity/text.ts';
import { unwrap } from '../source/tree.ts';
import { evaluateAccess, isAccess, memberOf } from './members.ts';
import { applyOperator } from './operators.ts';

/** A variable, field or item, whose container and key are already evaluated. */
interface Place {
  read(): Value;
  write(value: Value, source: ts.Node): void;
}

const NOTHING = computed(VOID, '');

/** With `pinned`, the place stays the same one whatever runs before it is written. */
function placeOf(frame: Frame, node: ts.Expression, pinned: boolean): Place {
  const target = unwrap(node);
  if (ts.isIdentifier(target)) return variablePlace(frame, target);
  if (!isAccess(target)) fail(node, `${quote(node)} can't be assigned to.`, 'Assign each part by itself.');
  const [container, key] = evaluateAccess(frame, target).map((part) => (pinned ? frame.save(part) : part));
  const { type } = container;
  if (container.constant || (isComposite(type) && type.table)) {
    fail(
      node,
      `${quote(node)} changes a constant table.`,
      'Change a copy: `[...TABLE]` or `copy(Schema, TABLE)`.',
    );
  }
  if (type.kind === 'array' && key.constant?.data === 'length') {
    fail(node, "An array's length is fixed.", 'Keep a count beside it.');
  }
  const read = (): Value => memberOf(frame, container, key, target);
  return {
    read,
    write(value: Value, source: ts.Node): void {
      const place = read();
      requireType(value, place.type, source);
      if (type.kind === 'struct') frame.program.fieldRange(type, String(key.constant?.data), value.range);
      frame.noteChange(container.within, type, node);
      frame.stored(reach(value));
      frame.emit(`${place.code} = ${bare(value.code)};`);
    },
  };
}

function variablePlace(frame: Frame, name: ts.Identifier): Place {
  const { cell, value: variable } = frame.binding(name.text) ?? {};
  if (!cell || !variable) {
    frame.read(name);
    fail(name, `\`${name.text}\` is a constant.`, 'Declare it with `let` inside the function.');
  }
  return {
    read: () => frame.read(name),
    write(value: Value, source: ts.Node): void {
      requireType(value, variable.type, source);
      frame.record(cell, value);
      frame.emit(`${variable.code} = ${bare(value.code)};`);
    },
  };
}

/** `isUsed` says whether anything reads the assignment's own value. */
export function assign(frame: Frame, node: ts.BinaryExpression, isUsed: boolean): Value {
  const operator = node.operatorToken.getText().slice(0, -1);
  const target = unwrap(node.left);
  if (ts.isArrayLiteralExpression(target) && !isUsed) return assignEach(frame, target, node.right);
  const { lines, result: right } = frame.capture(() => frame.evaluate(node.right));
  const hasEffects = lines.length > 0;
  const place = placeOf(frame, target, hasEffects || isUsed);
  if (operator === '&&' || operator === '||') {
    const old = place.read();
    requireType(old, BOOLEAN, target);
    const write = frame.capture(() => place.write(frame.program.lower(right, node.right), node.right));
    frame.emit(...block(`if (${operator === '||' ? '!' : ''}${old.code})`, [...lines, ...write.lines]));
    return isUsed ? place.read() : NOTHING;
  }
  const old = operator && (hasEffects ? frame.save(place.read()) : place.read());
  frame.emit(...lines);
  const result = old ? applyOperator(frame.program, operator, old, right, node) : right;
  const lowered = frame.program.lower(result, node.right);
  const value = isUsed ? frame.save(lowered) : lowered;
  place.write(value, node.right);
  return isUsed ? value : NOTHING;
}

function assignEach(frame: Frame, { elements }: ts.ArrayLiteralExpression, right: ts.Expression): Value {
  const source = unwrap(right);
  // A swap needs no array.
  const isList =
    ts.isArrayLiteralExpression(source) &&
    source.elements.length >= elements.length &&
    !source.elements.some(ts.isSpreadElement);
  const values = frame.sequence(isList ? source.elements : [source]).map((value) => frame.save(value));
  for (const [index, element] of elements.entries()) {
    if (ts.isOmittedExpression(element)) continue;
    const place = placeOf(frame, element, false);
    const value = isList ? values[index] : memberOf(frame, values[0], constant(index), right);
    place.write(frame.program.lower(value, right), right);
  }
  return NOTHING;
}

export function increment(
  frame: Frame,
  node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression,
  isUsed: boolean,
): Value {
  const place = placeOf(frame, node.operand, false);
  const old = isUsed ? frame.save(place.read()) : place.read();
  const operator = node.operator === ts.SyntaxKind.PlusPlusToken ? '+' : '-';
  const next = applyOperator(frame.program, operator, old, constant(old.type === BIGINT ? 1n : 1), node);
  place.write(next, node);
  if (!isUsed) return NOTHING;
  return ts.isPrefixUnaryExpression(node) ? next : old;
}
