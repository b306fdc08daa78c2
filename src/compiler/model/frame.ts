import { ts } from 'ts-morph';
import { localName, Names } from '../solidity/names.ts';
import { REFUSE, runtime } from '../solidity/runtime.ts';
import { bare, mayRevert } from '../solidity/text.ts';
import { markOf } from '../solidity/trace.ts';
import type { Unit } from '../solidity/unit.ts';
import type { FunctionNode } from '../source/tree.ts';
import { type Binding, bindingIn, Closure, type Scope } from './closure.ts';
import type { Facts } from './facts.ts';
import { AlreadyReported } from './problems.ts';
import type { Program } from './program.ts';
import { clamp } from './ranges.ts';
import { ITSELF, merge, originsAt, type Sharing, takenFrom } from './sharing.ts';
import { BIGINT, BOOLEAN, type Type } from './types.ts';
import { AlwaysReverts, computed, constant, type Value } from './value.ts';

export interface Captured<Result> {
  readonly lines: string[];
  readonly result: Result;
}

/** The entries to the recursion over syntax. A frame carries them, so that its parts needn't import each other. */
export interface Syntax {
  evaluate(frame: Frame, node: ts.Expression): Value;
  condition(frame: Frame, node: ts.Expression): Value;
  execute(frame: Frame, node: ts.Statement): boolean;
}

/** What a function takes over from whatever calls it. */
export interface Caller {
  readonly program: Program;
  readonly syntax: Syntax;
}

/** A function to call. */
export interface Callee {
  readonly node: FunctionNode;
  readonly closure?: Closure;
  /** It is an array method's test, of whose result only the truth counts. */
  readonly isTest?: boolean;
  /** It is one of the compiler's own, and is translated anew for each place that calls it. */
  readonly isLibrary?: boolean;
}

/**
 * One function while it is translated. An expression's side effects become statements, emitted in
 * TypeScript's order, so Solidity's own order of evaluation never matters.
 */
export class Frame implements Caller {
  readonly program: Program;
  readonly syntax: Syntax;
  readonly unit: Unit;
  readonly facts: Facts;
  readonly callee: Callee;
  readonly key: string;
  /** The origins of the objects that it changes, each with an assignment that does. */
  readonly changes = new Map<string, ts.Node>();
  readonly returned: Value[] = [];
  /** The expressions before a `?.` that are evaluated already, and found to be present. */
  readonly tested = new Map<ts.Node, Value>();
  readonly #names = new Names();
  readonly #scopes: Scope[] = [new Map()];
  #lines: string[] = [];

  constructor({ program, syntax }: Caller, callee: Callee, key: string) {
    this.program = program;
    this.syntax = syntax;
    this.unit = program.unit;
    this.facts = program.context.facts;
    this.callee = callee;
    this.key = key;
  }

  /** The key of the facts about one of this function's nodes. */
  keyOf(node: ts.Node): string {
    return `${this.key} ${node.pos}-${node.end}`;
  }

  /** An expression, which stays a constant if it is one. */
  evaluate(node: ts.Expression): Value {
    return this.tested.get(node) ?? this.syntax.evaluate(this, node);
  }

  /** An expression that must exist at run time. */
  lower(node: ts.Expression): Value {
    return this.program.lower(this.evaluate(node), node);
  }

  /** Whether an expression is truthy. A problem in it doesn't hide those in the code that it guards. */
  condition(node: ts.Expression): Value {
    const test = this.program.problems.attempt(() => this.syntax.condition(this, node));
    return this.program.lower(test ?? computed(BOOLEAN, 'false'), node);
  }

  /** Translates a statement, and says whether it never reaches its end. */
  execute(node: ts.Statement): boolean {
    if (!ts.isBlock(node)) this.mark(node);
    return this.guarded(() => this.syntax.execute(this, node)) ?? ts.isReturnStatement(node);
  }

  /** As `execute`, for what `translate` emits. Undefined if that has a problem. */
  guarded(translate: () => boolean): boolean | undefined {
    return this.program.problems.attempt(() => {
      const { lines, result } = this.branch(translate);
      this.emit(...lines);
      // After a problem, code may only seem to revert, and what follows it is still worth checking.
      if (result === undefined && this.program.problems.failures > 0) throw new AlreadyReported();
      return result ?? true;
    });
  }

  mark(node: ts.Node): void {
    const mark = markOf(this.program, node);
    if (mark) this.emit(`${mark};`);
  }

  emit(...lines: string[]): void {
    this.#lines.push(...lines);
  }

  /** Returns the lines that `translate` emits instead of keeping them. */
  capture<Result>(translate: () => Result): Captured<Result> {
    const outer = this.#lines;
    const lines: string[] = [];
    this.#lines = lines;
    try {
      return { lines, result: translate() };
    } finally {
      this.#lines = outer;
    }
  }

  /** As `capture`, for code that may not run. It has no result if it can only revert. */
  branch<Result>(translate: () => Result): Captured<Result | undefined> {
    try {
      return this.capture(translate);
    } catch (error) {
      if (error instanceof AlwaysReverts) return { lines: [REFUSE], result: undefined };
      throw error;
    }
  }

  /** As `capture`, with a scope for the names that `translate` declares. */
  scoped<Result>(translate: () => Result): Captured<Result> {
    this.#scopes.push(new Map());
    try {
      return this.capture(translate);
    } finally {
      this.#scopes.pop();
    }
  }

  /** Evaluates from left to right, saving earlier values before a later one's side effects. */
  sequence(nodes: readonly ts.Expression[], earlier: readonly Value[] = []): Value[] {
    return nodes.reduce((values, node) => this.after(values, () => this.evaluate(node)), [...earlier]);
  }

  /** The earlier values as they are before `evaluate` runs, and then its own. */
  after(earlier: readonly Value[], evaluate: () => Value): Value[] {
    const { lines, result } = this.capture(evaluate);
    const values = lines.length > 0 ? earlier.map((value) => this.save(value)) : earlier;
    this.emit(...lines);
    return [...values, result];
  }

  name(wanted: string): string {
    return this.#names.take(localName(wanted));
  }

  /** Puts a value into a new local. */
  define(value: Value, wanted: string): Value {
    const code = this.name(wanted);
    this.emit(`${this.unit.located(value.type)} ${code} = ${bare(value.code)};`);
    return { ...value, code, stable: true, constant: undefined, loose: undefined };
  }

  /** The value as it is now, whatever runs later. */
  save(value: Value, wanted = 'saved'): Value {
    if (value.stable || value.type.kind === 'void') return value;
    if (!value.loose) return this.define(value, wanted);
    const bits = this.define(computed(BIGINT, value.loose.bits), wanted).code;
    const isExact =
      value.loose.isExact && this.define(computed(BOOLEAN, value.loose.isExact), 'isExact').code;
    const code = isExact ? runtime(this.unit, 'exact', bits, isExact) : '';
    return { ...value, code, stable: true, loose: { bits, isExact } };
  }

  /** Evaluates what nothing reads, since it may still throw. */
  drop(value: Value): void {
    if (!value.stable && mayRevert(value.code)) this.emit(`${bare(value.loose?.bits ?? value.code)};`);
  }

  /** Notes that the rules are ready for this value to be undefined. */
  expectAbsence({ lookup }: Value): void {
    if (lookup) this.facts.raise(lookup);
  }

  bind(variable: ts.Identifier, binding: Binding): void {
    this.#scopes[this.#scopes.length - 1].set(variable, binding);
  }

  binding(variable: ts.Identifier): Binding | undefined {
    return bindingIn(this.#scopes, variable);
  }

  /** A function that is declared here. It sees later declarations in the same scopes too. */
  enclose(node: FunctionNode): Value {
    return constant(new Closure(node, [...this.#scopes]));
  }

  /** Records that the variable or result with this cell can have this value. */
  record(cell: string, value: Value): void {
    this.facts.range(cell, value.type, value.range);
    this.facts.set(cell, value.sharing);
  }

  /** What this function may put into any object, after adding `added`. */
  stored(added?: Sharing): Sharing {
    return this.facts.set(`${this.key} stores`, added);
  }

  /** A new array, with all that is ever put into it by this name. */
  fresh(array: Value, node: ts.Node): Value {
    const madeAt = `${this.keyOf(node)} holds`;
    return { ...array, madeAt, sharing: this.facts.set(madeAt, array.sharing) };
  }

  noteStore(container: Value, added: Sharing): void {
    if (container.madeAt) this.facts.set(container.madeAt, added);
    else this.stored(added);
  }

  /** The sharing of what is read from one of these slots of `container`. */
  sharingAt(container: Value, slots: readonly string[], part: Type): Sharing {
    const all = merge(container.sharing, this.stored());
    return merge(...slots.map((slot) => takenFrom(all, slot, part)));
  }

  noteChange(container: Value, node: ts.Node): void {
    for (const origin of originsAt(container.sharing, ITSELF)) this.noteOrigin(origin, node);
  }

  noteOrigin(origin: string, node: ts.Node): void {
    if (!this.changes.has(origin)) this.changes.set(origin, node);
  }
}

/** What a binding holds now. For a boxed variable, that is its box. */
export function currentValue(facts: Facts, { value, cell, bound }: Binding): Value {
  if (!cell) return value;
  const range = facts.range(cell, value.type);
  return {
    ...computed(value.type, value.code, bound ? clamp(range, bound) : range),
    sharing: facts.set(cell),
  };
}
