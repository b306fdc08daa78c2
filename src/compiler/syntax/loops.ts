import { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import type { Captured, Frame } from '../model/frame.ts';
import { clamp } from '../model/ranges.ts';
import { isInteger, limitsOf } from '../model/types.ts';
import { constant, type Value } from '../model/value.ts';
import { bare, block, call } from '../solidity/text.ts';
import { assigns, isAssignment, isIncrement, unwrap } from '../source/tree.ts';
import { bindPattern, declareVariables, requireBlockScope } from './bindings.ts';
import { discard } from './expressions.ts';
import { itemOf, lengthOf } from './members.ts';

type CountedLoop = ts.ForStatement | ts.WhileStatement;

const DECLARATION = /^[\w[\]]+ (memory )?\w+ =/;

/** A loop that reads its test before each round, and runs `between` from one round to the next. */
function loopLines(
  frame: Frame,
  start: readonly string[],
  test: Captured<Value>,
  between: readonly string[],
  body: readonly string[],
): string[] {
  const { code } = test.result;
  if (test.lines.length > 0 || between.length > 1 || DECLARATION.test(between.join())) {
    return [...start, ...endlessLoop(frame, between, [...test.lines, `if (!${code}) break;`, ...body])];
  }
  if (start.length + between.length === 0) return block(`while (${bare(code)})`, body);
  const rest = `${bare(code)}; ${between.join().slice(0, -1)}`;
  if (start.length === 1) return block(`for (${start[0]} ${rest})`, body);
  return [...start, ...block(`for (; ${rest})`, body)];
}

/** For a loop's parts that don't fit the head of a Solidity `for`. `continue` still leads to `between`. */
function endlessLoop(frame: Frame, between: readonly string[], body: readonly string[]): string[] {
  if (between.length === 0) return block('while (true)', body);
  const again = frame.name('again');
  return block(`for (bool ${again} = false; ; ${again} = true)`, [
    ...block(`if (${again})`, between),
    ...body,
  ]);
}

export function executeLoop(frame: Frame, node: CountedLoop): void {
  const { initializer, condition, incrementor } = ts.isForStatement(node)
    ? node
    : { initializer: undefined, condition: node.expression, incrementor: undefined };
  const loop = frame.scoped(() => {
    const start = frame.capture(() => {
      if (initializer && ts.isVariableDeclarationList(initializer)) declareVariables(frame, initializer);
      else if (initializer) discard(frame, initializer);
    });
    const test = frame.capture(() =>
      condition ? frame.condition(condition) : frame.program.lower(constant(true), node),
    );
    const rounds = frame.scoped(() => {
      if (condition && test.lines.length === 0) narrowCounter(frame, node, unwrap(condition));
      const body = frame.scoped(() => frame.execute(node.statement));
      return { body, between: frame.capture(() => incrementor && discard(frame, incrementor)) };
    });
    const { body, between } = rounds.result;
    return loopLines(frame, start.lines, test, between.lines, body.lines);
  });
  frame.emit(...loop.result);
}

/** In the rounds of `for (…; i < n; i++)`, and until the increment, `i` is below `n`. */
function narrowCounter(frame: Frame, loop: CountedLoop, test: ts.Expression): void {
  if (!ts.isBinaryExpression(test) || !ts.isIdentifier(test.left)) return;
  const operator = test.operatorToken.getText();
  const name = test.left.text;
  const binding = frame.binding(name);
  if (!binding?.cell || !/^[<>]=?$/.test(operator) || !isInteger(binding.value.type)) return;
  const step = ts.isForStatement(loop) && loop.incrementor && unwrap(loop.incrementor);
  if (!step || !isPlainStep(step, name) || assigns(loop.statement, name)) return;
  const { range } = frame.lower(test.right);
  const gap = operator.length === 1 ? 1n : 0n;
  const limits = limitsOf(binding.value.type);
  const bound =
    operator[0] === '<' ? { ...limits, max: range.max - gap } : { ...limits, min: range.min + gap };
  if (bound.min <= bound.max) frame.bind(name, { ...binding, bound: clamp(bound, limits) });
}

/** Whether the step reads the counter only before it changes it. */
function isPlainStep(step: ts.Expression, counter: string): boolean {
  if (isIncrement(step)) return ts.isIdentifier(step.operand);
  return isAssignment(step) && ts.isIdentifier(step.left) && !assigns(step.right, counter);
}

export function executeDoWhile(frame: Frame, node: ts.DoStatement): void {
  const body = frame.scoped(() => frame.execute(node.statement)).lines;
  const { lines, result } = frame.capture(() => frame.condition(node.expression));
  frame.emit(...endlessLoop(frame, [...lines, `if (!${result.code}) break;`], body));
}

export function executeForOf(frame: Frame, node: ts.ForOfStatement): void {
  const { initializer, expression } = node;
  if (!ts.isVariableDeclarationList(initializer)) {
    fail(initializer, "The loop doesn't declare its variable.", 'Write `for (const item of items)`.');
  }
  const isConst = requireBlockScope(initializer);
  const array = frame.save(frame.evaluate(expression), 'list');
  const index = frame.name('index');
  const item = frame.partOf(array, itemOf(frame.program, array, index, expression));
  const length = frame.program.lower(lengthOf(array), expression);
  const { lines } = frame.scoped(() => {
    bindPattern(frame, initializer.declarations[0].name, item, isConst);
    frame.execute(node.statement);
  });
  const end = length.constant ? length.code : call('uint256', length.code);
  frame.emit(...block(`for (uint256 ${index} = 0; ${index} < ${end}; ${index}++)`, lines));
}
