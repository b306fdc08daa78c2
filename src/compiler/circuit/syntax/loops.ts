// A loop is written out round by round, until the ranges of its values show that it has ended.
import { ts } from 'ts-morph';
import { forOfHead, loopHead } from '../../source/statement-forms.ts';
import { isLess } from '../gadgets/comparisons.ts';
import { type Bit, literal, not, YES } from '../gadgets/integers.ts';
import { asArray, contentOf, eachObject, LONGEST, lengthOf, newArray } from '../model/objects.ts';
import type { Outcome } from '../model/paths.ts';
import type { Scope } from '../model/scope.ts';
import { fixed, truthOf } from '../model/values.ts';
import { bind, declareVariables } from './patterns.ts';

/** `start` makes each round's scope, and calls `goOn` with its test. */
function unroll(
  outer: Scope,
  node: ts.IterationStatement,
  start: (goOn: (test: Bit) => void, round: number) => Scope,
): void {
  const { run } = outer;
  const ends: Outcome[] = [];
  const goOn = (test: Bit): void => void run.branch(not(test), () => run.leave(ends));
  run.attempt(ends, () => {
    for (let round = 0; round <= LONGEST; round++) {
      const next: Outcome[] = [];
      const scope = start(goOn, round).inner({ break: ends, continue: next });
      run.attempt(next, () => scope.execute(node.statement));
      run.resume(next);
    }
    run.wiring.refuse(
      `Nothing holds this loop to ${LONGEST} rounds, and a circuit has a fixed size.`,
      'bound',
    );
  });
  run.resume(ends);
}

export function executeLoop(outer: Scope, node: ts.ForStatement | ts.WhileStatement | ts.DoStatement): void {
  const { initializer, condition, incrementor } = loopHead(node);
  let scope = outer.inner();
  if (initializer && ts.isVariableDeclarationList(initializer)) declareVariables(scope, initializer);
  else if (initializer) scope.evaluate(initializer);
  unroll(outer, node, (goOn, round) => {
    scope = scope.renewed();
    if (incrementor && round > 0) scope.evaluate(incrementor);
    const isTested = condition && (round > 0 || !ts.isDoStatement(node));
    goOn(isTested ? truthOf(outer.run.wiring, scope.evaluate(condition)) : YES);
    return scope;
  });
}

export function executeForOf(outer: Scope, node: ts.ForOfStatement): void {
  const { run } = outer;
  const { variable, array: source, isNumbered } = forOfHead(node);
  const array = asArray(run, outer.evaluate(source));
  unroll(outer, node, (goOn, round) => {
    goOn(isLess(run.wiring, literal(round), lengthOf(run, array)));
    const item = eachObject(run, array, (form) => contentOf(run, form).parts.get(`${round}`) ?? []);
    const scope = outer.inner();
    bind(scope, variable, isNumbered ? newArray(run, [fixed(round), item]) : item);
    return scope;
  });
}
