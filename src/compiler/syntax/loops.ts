import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { present } from '../model/coerce.ts';
import type { Captured, Frame } from '../model/frame.ts';
import { clamp } from '../model/ranges.ts';
import { BOOLEAN, describeType, isInteger, limitsOf, NUMBER } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { countOf, INDICES } from '../solidity/parts.ts';
import { bare, block, call } from '../solidity/text.ts';
import { isMark } from '../solidity/trace.ts';
import { declarationOf, isAssigned } from '../source/scopes.ts';
import { forOfHead, loopHead } from '../source/statement-forms.ts';
import { isAssignment, isIncrement, unwrap } from '../source/tree.ts';
import { bindParts, bindPattern, declareVariables } from './bindings.ts';
import { discard } from './expressions.ts';
import { itemAt } from './members.ts';

type CountedLoop = ts.ForStatement | ts.WhileStatement;

/** What the head of a Solidity `for` takes after its test: an assignment or a call. */
const PLAIN_STEP = /^(?!if |for |revert |[\w[\]]+ (memory )?\w+( =|;)).*;$/;

/** A loop that reads its test before each round, and runs `between` from one round to the next. */
function loopLines(
  frame: Frame,
  start: readonly string[],
  test: Captured<Value>,
  between: readonly string[],
  body: readonly string[],
): string[] {
  const { code } = test.result;
  if (test.lines.length > 0 || between.length > 1 || !between.every((line) => PLAIN_STEP.test(line))) {
    return [...start, ...endlessLoop(frame, between, [...test.lines, `if (!${code}) break;`, ...body])];
  }
  if (start.length + between.length === 0) return block(`while (${bare(code)})`, body);
  const rest = `${bare(code)}; ${between.join().slice(0, -1)}`;
  if (start.length === 1 && !/^(if|for|revert) /.test(start[0]))
    return block(`for (${start[0]} ${rest})`, body);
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
  const { initializer, condition, incrementor } = loopHead(node);
  const loop = frame.scoped(() => {
    const start = frame.capture(() => {
      if (initializer && ts.isVariableDeclarationList(initializer)) declareVariables(frame, initializer);
      else if (initializer) discard(frame, initializer);
    });
    const test = condition ? testOf(frame, condition) : { lines: [], result: computed(BOOLEAN, 'true') };
    const rounds = frame.scoped(() => {
      if (condition && test.lines.every(isMark)) narrowCounter(frame, node, unwrap(condition));
      const body = frame.scoped(() => frame.execute(node.statement));
      return { body, between: frame.branch(() => incrementor && discard(frame, incrementor)) };
    });
    const { body, between } = rounds.result;
    return loopLines(frame, start.lines, test, between.lines, body.lines);
  });
  frame.emit(...loop.result);
}

/** In the rounds of `for (…; i < n; i++)`, and until the increment, `i` is below `n`. */
function narrowCounter(frame: Frame, loop: CountedLoop, test: ts.Expression): void {
  if (!ts.isBinaryExpression(test)) return;
  const operator = test.operatorToken.getText();
  if (operator === '&&') narrowCounter(frame, loop, unwrap(test.left));
  const counter = ts.isIdentifier(test.left) ? declarationOf(test.left) : undefined;
  const binding = counter && frame.binding(counter);
  if (!counter || !binding?.cell || !/^[<>]=?$/.test(operator) || !isInteger(binding.value.type)) return;
  const step = ts.isForStatement(loop) && loop.incrementor && unwrap(loop.incrementor);
  if (!step || !isPlainStep(step, counter) || isAssigned(counter, loop.statement)) return;
  const { range } = frame.lower(test.right);
  const gap = operator.length === 1 ? 1n : 0n;
  const limits = limitsOf(binding.value.type);
  const bound =
    operator[0] === '<' ? { ...limits, max: range.max - gap } : { ...limits, min: range.min + gap };
  if (bound.min <= bound.max) frame.bind(counter, { ...binding, bound: clamp(bound, limits) });
}

/** Whether the step reads the counter only before it changes it. */
function isPlainStep(step: ts.Expression, counter: ts.Identifier): boolean {
  if (isIncrement(step)) return ts.isIdentifier(step.operand);
  return isAssignment(step) && ts.isIdentifier(step.left) && !isAssigned(counter, step.right);
}

/** A loop's test, which in a traced referee reports its own line again after the body's. */
function testOf(frame: Frame, node: ts.Expression): Captured<Value> {
  const { lines, result } = frame.branch(() => {
    frame.mark(node);
    return frame.condition(node);
  });
  return { lines, result: result ?? computed(BOOLEAN, 'false') };
}

export function executeDoWhile(frame: Frame, node: ts.DoStatement): void {
  const body = frame.scoped(() => frame.execute(node.statement)).lines;
  const { lines, result } = testOf(frame, node.expression);
  frame.emit(...endlessLoop(frame, [...lines, `if (!${result.code}) break;`], body));
}

export function executeForOf(frame: Frame, node: ts.ForOfStatement): void {
  const { program } = frame;
  const { expression } = node;
  const { variable, isConst, array: source, isNumbered } = forOfHead(node);
  const { name } = variable;
  if (isNumbered && (!ts.isArrayBindingPattern(name) || name.elements.length > 2))
    fail(name, "The loop doesn't take its entries apart.", 'forOf');
  const array = frame.save(present(program, frame.evaluate(source), expression), 'list');
  if (array.type.kind !== 'array')
    fail(expression, `${quote(expression)} is ${describeType(array.type)}, not an array.`, 'array');
  const index = frame.name('index');
  const { lines } = frame.scoped(() =>
    frame.guarded(() => {
      const item = itemAt(frame, array, index, expression);
      if (!isNumbered) bindPattern(frame, name, item, isConst);
      else {
        const entry = [computed(NUMBER, call('int256', index), INDICES), item];
        bindParts(frame, name as ts.BindingPattern, (at) => entry[at as number], isConst);
      }
      return frame.execute(node.statement);
    }),
  );
  frame.emit(
    ...block(`for (uint256 ${index} = 0; ${index} < ${countOf(program, array)}; ${index}++)`, lines),
  );
}
