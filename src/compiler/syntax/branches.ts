import { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import type { Captured, Frame } from '../model/frame.ts';
import { bare, block, indent } from '../solidity/text.ts';
import { findWithin } from '../source/tree.ts';
import { applyOperator } from './operators.ts';

function ifLines(test: string, yes: readonly string[], no: readonly string[]): string[] {
  const head = `if (${bare(test)})`;
  if (no.length === 0) {
    return yes.length === 1 && /^(return|break|continue|revert)\b/.test(yes[0])
      ? [`${head} ${yes[0]}`]
      : block(head, yes);
  }
  const isOneIf = no[0].startsWith('if (') && no.slice(1, -1).every((line) => /^(\s|} else)/.test(line));
  if (isOneIf && no.at(-1) === '}') return [`${head} {`, ...indent(yes), `} else ${no[0]}`, ...no.slice(1)];
  return [`${head} {`, ...indent(yes), ...block('} else', no)];
}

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
  return statements.some((statement) => frame.execute(statement));
}

const isLoop = (node: ts.Node): boolean => ts.isIterationStatement(node, false);

/** A switch becomes a chain of ifs. A `break` that isn't last in its case needs a loop of one round to leave. */
export function executeSwitch(frame: Frame, node: ts.SwitchStatement): boolean {
  const subject = frame.save(frame.lower(node.expression), 'subject');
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
      fail(clause, 'This case falls through to the next.', 'End it with `break` or `return`.');
    }
    alwaysEnds &&= ends;
    const tests = labels.filter(ts.isCaseClause).map(({ expression }) => {
      const label = frame.evaluate(expression);
      if (!label.constant) fail(expression, 'This case is not a constant.', 'Use `if`.');
      return frame.program.lower(applyOperator(frame.program, '===', subject, label, expression), expression)
        .code;
    });
    // The labels beside `default` keep their place, in case a later case repeats one.
    if (tests.length > 0)
      cases.push({ test: tests.length > 1 ? `(${tests.join(' || ')})` : tests[0], lines });
    if (labels.some(ts.isDefaultClause)) fallback = lines;
    labels = [];
  }
  const chain = cases.reduceRight((rest, { test, lines }) => ifLines(test, lines, rest), fallback ?? []);
  if (earlyBreak && findWithin(node, ts.isContinueStatement, isLoop)) {
    fail(
      earlyBreak,
      'This switch has both `continue` and a `break` inside a case.',
      'Use `else` for the rest.',
    );
  }
  frame.emit(...(earlyBreak ? ['do {', ...indent(chain), '} while (false);'] : chain));
  return alwaysEnds && fallback !== undefined && !earlyBreak;
}
