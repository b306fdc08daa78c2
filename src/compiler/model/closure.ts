import type { ts } from 'ts-morph';
import type { FunctionNode } from '../source/tree.ts';
import type { Range } from './ranges.ts';
import type { Value } from './value.ts';

/** A local name. */
export interface Binding {
  readonly value: Value;
  /** Set if it is assigned somewhere. The facts under this key then describe it. */
  readonly cell?: string;
  /** What a loop's test has shown of its counter. */
  readonly bound?: Range;
  /** A closure assigns to it, so `value` is an object that holds it in a field of the same name. */
  readonly isBoxed?: boolean;
}

/** Bindings by the identifiers that declare them. */
export type Scope = Map<ts.Identifier, Binding>;

/** A local function. It exists only while compiling: a call passes the variables that it uses as more arguments. */
export class Closure {
  readonly node: FunctionNode;
  /** Outermost first. Missing where the function meets itself. */
  readonly scopes?: readonly Scope[];

  constructor(node: FunctionNode, scopes?: readonly Scope[]) {
    this.node = node;
    this.scopes = scopes;
  }
}

export function bindingIn(scopes: readonly Scope[], variable: ts.Identifier): Binding | undefined {
  return scopes.findLast((scope) => scope.has(variable))?.get(variable);
}
