import { ts } from 'ts-morph';
import { fail, quote } from '../../compile-error.ts';
import { hoistedIn, isDeclarationOnly } from '../../source/statement-forms.ts';
import type { Outcome } from '../model/paths.ts';
import { Closure, type Scope } from '../model/scope.ts';
import { fixed, isSame, truthOf } from '../model/values.ts';
import { placed } from './expressions.ts';
import { executeForOf, executeLoop } from './loops.ts';
import { declareVariables } from './patterns.ts';

function executeAll(scope: Scope, statements: readonly ts.Statement[]): void {
  for (const [name, node] of hoistedIn(statements)) scope.declare(name, fixed(new Closure(node, scope)));
  for (const statement of statements) scope.execute(statement);
}

/** Each clause is entered by the paths that match it, and by those that fall through from the one before. */
function executeSwitch(outer: Scope, { expression, caseBlock: { clauses } }: ts.SwitchStatement): void {
  const { run } = outer;
  const subject = outer.evaluate(expression);
  const [ends, entries] = [[] as Outcome[], clauses.map((): Outcome[] => [])];
  const scope = outer.inner({ break: ends });
  run.attempt(entries[clauses.findIndex(ts.isDefaultClause)] ?? ends, () => {
    for (const [at, clause] of clauses.entries()) {
      if (ts.isCaseClause(clause))
        run.branch(isSame(run.wiring, subject, scope.evaluate(clause.expression)), () =>
          run.leave(entries[at]),
        );
    }
  });
  for (const [at, { statements }] of clauses.entries()) {
    run.attempt(entries[at + 1] ?? ends, () => {
      run.resume(entries[at]);
      // A path may skip the clause that declares a name, so no other clause sees it.
      executeAll(scope.inner(), statements);
    });
  }
  run.resume(ends);
}

function executeNode(scope: Scope, node: ts.Statement): void {
  const { run, exits } = scope;
  if (ts.isBlock(node)) executeAll(scope.inner(), node.statements);
  else if (ts.isVariableStatement(node)) declareVariables(scope, node.declarationList);
  else if (ts.isExpressionStatement(node)) scope.evaluate(node.expression);
  else if (ts.isIfStatement(node)) {
    run.branch(
      truthOf(run.wiring, scope.evaluate(node.expression)),
      () => scope.execute(node.thenStatement),
      () => node.elseStatement && scope.execute(node.elseStatement),
    );
  } else if (ts.isSwitchStatement(node)) executeSwitch(scope, node);
  else if (ts.isForStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node))
    executeLoop(scope, node);
  else if (ts.isForOfStatement(node)) executeForOf(scope, node);
  else if (ts.isReturnStatement(node))
    run.leave(exits.return, node.expression && scope.evaluate(node.expression));
  else if (ts.isBreakStatement(node)) run.leave(exits.break as Outcome[]);
  else if (ts.isContinueStatement(node)) run.leave(exits.continue as Outcome[]);
  else if (ts.isThrowStatement(node)) run.fail();
  else if (!isDeclarationOnly(node)) fail(node, `${quote(node)} is outside the rules subset.`, 'subset');
}

export function execute(scope: Scope, node: ts.Statement): void {
  placed(scope, node, () => executeNode(scope, node));
}
