import type { ts } from 'ts-morph';
import { fail } from '../../compile-error.ts';
import { declarationOf, isAssigned } from '../../source/scopes.ts';
import type { FunctionNode } from '../../source/tree.ts';
import type { Outcome } from './paths.ts';
import type { Run } from './run.ts';
import { fixed, type Value } from './values.ts';

/** A variable that is assigned to. Each path keeps its own value for it. */
class Variable {}

/** A function with the variables around it. */
export class Closure {
  readonly node: FunctionNode;
  readonly scope?: Scope;

  constructor(node: FunctionNode, scope?: Scope) {
    this.node = node;
    this.scope = scope;
  }
}

/** Where the paths that jump are gathered. */
export interface Exits {
  readonly return: Outcome[];
  readonly break?: Outcome[];
  readonly continue?: Outcome[];
}

/** The walk over syntax, whose parts call each other through a scope. */
export interface Syntax {
  evaluate(scope: Scope, node: ts.Expression): Value;
  execute(scope: Scope, node: ts.Statement): void;
}

/** One entry into a function, a block or a round of a loop. */
export class Scope {
  readonly run: Run;
  readonly syntax: Syntax;
  readonly exits: Exits;
  /** How many functions are running, to find recursion. */
  readonly calls: number;
  readonly #outer?: Scope;
  readonly #names = new Map<ts.Identifier, Value | Variable>();

  constructor(
    { run, syntax, exits, calls }: Pick<Scope, 'run' | 'syntax' | 'exits' | 'calls'>,
    outer?: Scope,
  ) {
    this.run = run;
    this.syntax = syntax;
    this.exits = exits;
    this.calls = calls;
    this.#outer = outer;
  }

  inner(exits: Partial<Exits> = {}): Scope {
    return new Scope({ ...this, exits: { ...this.exits, ...exits } }, this);
  }

  /** The same variables anew, with the values that they have now, as each round of a `for` gets them. */
  renewed(): Scope {
    const next = new Scope(this, this.#outer);
    for (const name of this.#names.keys()) next.declare(name, this.read(name));
    return next;
  }

  evaluate(node: ts.Expression): Value {
    return this.syntax.evaluate(this, node);
  }

  execute(node: ts.Statement): void {
    this.syntax.execute(this, node);
  }

  declare(name: ts.Identifier, value: Value): void {
    this.#names.set(name, isAssigned(name) ? new Variable() : value);
    if (isAssigned(name)) this.assign(name, value);
  }

  read(name: ts.Identifier): Value {
    if (!declarationOf(name)) return fixed(this.run.modules.valueOf(name));
    const bound = this.#find(name);
    return bound instanceof Variable ? (this.run.read(bound).parts.get('') as Value) : bound;
  }

  assign(name: ts.Identifier, value: Value): void {
    if (!declarationOf(name)) fail(name, `\`${name.text}\` is not a local variable.`, 'let');
    this.run.write(this.#find(name), { parts: new Map([['', value]]) });
  }

  #find(name: ts.Identifier): Value | Variable {
    const declaration = declarationOf(name) as ts.Identifier;
    for (let scope: Scope | undefined = this; scope; scope = scope.#outer) {
      const bound = scope.#names.get(declaration);
      if (bound) return bound;
    }
    return fail(name, `\`${name.text}\` has no value here.`, 'declare');
  }
}
