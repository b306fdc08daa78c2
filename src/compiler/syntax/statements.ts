import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import type { Frame } from '../model/frame.ts';
import { isDeclarationOnly } from '../source/statement-forms.ts';
import { declareVariables } from './bindings.ts';
import { executeAll, executeIf, executeSwitch } from './branches.ts';
import { discard } from './expressions.ts';
import { executeReturn } from './functions.ts';
import { executeDoWhile, executeForOf, executeLoop } from './loops.ts';

/** Translates a statement, and says whether it never reaches its end. */
export function execute(frame: Frame, node: ts.Statement): boolean {
  if (ts.isBlock(node)) {
    // Every local has a name of its own, so the block needs no braces.
    const { lines, result } = frame.scoped(() => executeAll(frame, node.statements));
    frame.emit(...lines);
    return result;
  }
  if (ts.isIfStatement(node)) return executeIf(frame, node);
  if (ts.isSwitchStatement(node)) return executeSwitch(frame, node);
  if (executeJump(frame, node)) return true;
  if (ts.isVariableStatement(node)) declareVariables(frame, node.declarationList);
  else if (ts.isExpressionStatement(node)) discard(frame, node.expression);
  else if (ts.isForStatement(node) || ts.isWhileStatement(node)) executeLoop(frame, node);
  else if (ts.isForOfStatement(node)) executeForOf(frame, node);
  else if (ts.isDoStatement(node)) executeDoWhile(frame, node);
  else if (!isDeclarationOnly(node)) fail(node, `${quote(node)} is outside the rules subset.`, 'subset');
  return false;
}

function executeJump(frame: Frame, node: ts.Statement): boolean {
  if (ts.isReturnStatement(node)) executeReturn(frame, node.expression, node);
  else if (ts.isThrowStatement(node)) frame.emit('revert Thrown();');
  else if (ts.isBreakStatement(node)) frame.emit('break;');
  else if (ts.isContinueStatement(node)) frame.emit('continue;');
  else return false;
  return true;
}
