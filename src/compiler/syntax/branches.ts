import { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import type { Captured, Frame } from '../model/frame.ts';
import type { Value } from '../model/value.ts';
import { ifLines, indent } from '../solidity/text.ts';
import { hoistedIn } from '../source/statement-forms.ts';
import { findWithin } from '../source/tree.ts';
import { applyOperator } from './operators.ts';

export function executeIf(frame: Frame, node: ts.IfStatement): boolean {
  const test = frame.condition(node.expression);
  const branch = (statement?: ts.Statement): Captured<boolean> =>
    frame.scoped(() => statement !== undefined && frame.execute(statement));
  if (test.constant) {
    const { lines, result } = branch(test.constant.data ? node.thenStatement : node.elseStatement);
    frame.emit(...lines);
    return result;
  }
  const [yes, no] = [branch(node.thenStatement), branch(node.elseStatement)];
  frame.emit(...ifLines(test.code, yes.lines, no.lines));
  return yes.result && no.result;
}

export function executeAll(frame: Frame, statements: readonly ts.Statement[]): boolean {
  for (const [name, node] of hoistedIn(statements)) frame.bind(name, { value: frame.enclose(node) });
  return statements.some((statement) => frame.execute(statement));
}

const isLoop = (node: ts.Node): boolean => ts.isIterationStatement(node, false);

function subjectOf(frame: Frame, node: ts.Expression): Value {
  const value = frame.lower(node);
  return value.stable && !value.loose ? value : frame.define(value, 'subject');
}

/** A switch becomes a chain of ifs. A `break` that isn't last in its case needs a loop of one round to leave. */
export function executeSwitch(frame: Frame, node: ts.SwitchStatement): boolean {
  const subject = subjectOf(frame, node.expression);
  const cases: { test: string; lines: string[] }[] = [];
  let fallback: string[] | undefined;
  let labels: ts.CaseOrDefaultClause[] = [];
  let earlyBreak: ts.Node | undefined;
  let alwaysEnds = true;
  const { clauses } = node.caseBlock;
  for (const clause of clauses) {
    labels.push(clause);
    const isLast = clause === clauses.at(-1);
    if (clause.statements.length === 0 && !isLast) continue;
    const [only] = clause.statements;
    const statements = [...(clause.statements.length === 1 && ts.isBlock(only) ? only : clause).statements];
    const breaks = statements.length > 0 && ts.isBreakStatement(statements[statements.length - 1]);
    if (breaks) statements.pop();
    for (const statement of statements) {
      earlyBreak ??= findWithin(
        statement,
        ts.isBreakStatement,
        (inner) => isLoop(inner) || ts.isSwitchStatement(inner),
      );
    }
    const { lines, result: ends } = frame.scoped(() => executeAll(frame, statements));
    if (!ends && !breaks && !isLast) {
      fail(clause, 'This case falls through to the next.', 'breakOrReturn');
    }
    alwaysEnds &&= ends;
    const tests = labels.filter(ts.isCaseClause).map(({ expression }) => {
      const label = frame.evaluate(expression);
      if (!label.constant) fail(expression, 'This case is not a constant.', 'if');
      return frame.program.lower(applyOperator(frame, '===', subject, label, expression), expression).code;
    });
    // The labels beside `default` keep their place, in case a later case repeats one.
    if (tests.length > 0)
      cases.push({ test: tests.length > 1 ? `(${tests.join(' || ')})` : tests[0], lines });
    if (labels.some(ts.isDefaultClause)) fallback = lines;
    labels = [];
  }
  const chain = cases.reduceRight((rest, { test, lines }) => ifLines(test, lines, rest), fallback ?? []);
  if (earlyBreak && findWithin(node, ts.isContinueStatement, isLoop)) {
    fail(earlyBreak, 'This switch has both `continue` and a `break` inside a case.', 'else');
  }
  frame.emit(...(earlyBreak ? ['do {', ...indent(chain), '} while (false);'] : chain));
  return alwaysEnds && fallback !== undefined && !earlyBreak;
}
