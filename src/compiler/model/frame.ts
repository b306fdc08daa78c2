import type { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { localName, Names } from '../solidity/names.ts';
import { bare } from '../solidity/text.ts';
import type { Unit } from '../solidity/unit.ts';
import type { FunctionNode } from '../source/tree.ts';
import type { Facts } from './facts.ts';
import type { Change, Program } from './program.ts';
import { clamp, type Range } from './ranges.ts';
import { contains, isInMemory, type Type } from './types.ts';
import { computed, constant, reach, type Value } from './value.ts';

/** A local name. With `cell`, it is assigned somewhere, and the facts under that key describe it. */
export interface Binding {
  readonly value: Value;
  readonly cell?: string;
  /** What a loop's test has shown of its counter. */
  readonly bound?: Range;
}

export interface Captured<Result> {
  readonly lines: string[];
  readonly result: Result;
}

/** The two entries to the recursion over syntax. A frame carries them, so that its parts needn't import each other. */
export interface Syntax {
  evaluate(frame: Frame, node: ts.Expression): Value;
  execute(frame: Frame, node: ts.Statement): boolean;
}

/** What a function takes over from whatever calls it. */
export interface Caller {
  readonly program: Program;
  readonly syntax: Syntax;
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
  readonly node: FunctionNode;
  readonly key: string;
  readonly changes: Change[] = [];
  readonly returned: Value[] = [];
  readonly #parameters: readonly Type[];
  readonly #names = new Names();
  readonly #scopes = [new Map<string, Binding>()];
  #lines: string[] = [];

  constructor({ program, syntax }: Caller, node: FunctionNode, key: string, parameters: readonly Type[]) {
    this.program = program;
    this.syntax = syntax;
    this.unit = program.unit;
    this.facts = program.context.facts;
    this.node = node;
    this.key = key;
    this.#parameters = parameters;
  }

  /** An expression, which stays a constant if it is one. */
  evaluate(node: ts.Expression): Value {
    return this.syntax.evaluate(this, node);
  }

  /** An expression that must exist at run time. */
  lower(node: ts.Expression): Value {
    return this.program.lower(this.evaluate(node), node);
  }

  condition(node: ts.Expression): Value {
    const value = this.evaluate(node);
    if (value.type.kind !== 'boolean') {
      const remedy = 'Compare it explicitly, as in `count !== 0`.';
      fail(node, `${quote(node)} is ${value.type.key}, and the referee has no truthiness.`, remedy);
    }
    return this.program.lower(value, node);
  }

  /** Translates a statement, and says whether it never reaches its end. */
  execute(node: ts.Statement): boolean {
    return this.syntax.execute(this, node);
  }

  emit(...lines: string[]): void {
    this.#lines.push(...lines);
  }

  /** Returns the lines that `translate` emits instead of keeping them. */
  capture<Result>(translate: () => Result): Captured<Result> {
    const outer = this.#lines;
    const lines: string[] = [];
    this.#lines = lines;
    const result = translate();
    this.#lines = outer;
    return { lines, result };
  }

  /** As `capture`, with a scope for the names that `translate` declares. */
  scoped<Result>(translate: () => Result): Captured<Result> {
    this.#scopes.push(new Map());
    const captured = this.capture(translate);
    this.#scopes.pop();
    return captured;
  }

  /** Evaluates from left to right, saving earlier values before a later one's side effects. */
  sequence(nodes: readonly ts.Expression[], earlier: readonly Value[] = []): Value[] {
    let values = [...earlier];
    for (const node of nodes) {
      const { lines, result } = this.capture(() => this.evaluate(node));
      if (lines.length > 0) values = values.map((value) => this.save(value));
      this.emit(...lines);
      values.push(result);
    }
    return values;
  }

  name(wanted: string): string {
    return this.#names.take(localName(wanted));
  }

  /** Puts a value into a new local. */
  define(value: Value, wanted: string): Value {
    const code = this.name(wanted);
    this.emit(`${this.unit.located(value.type)} ${code} = ${bare(value.code)};`);
    return { ...value, code, stable: true, constant: undefined, lowBits: undefined };
  }

  /** The value as it is now, whatever runs later. */
  save(value: Value, wanted = 'saved'): Value {
    return value.stable || value.type.kind === 'void' ? value : this.define(value, wanted);
  }

  bind(name: string, binding: Binding): void {
    this.#scopes[this.#scopes.length - 1].set(name, binding);
  }

  binding(name: string): Binding | undefined {
    return this.#scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  read(name: ts.Identifier): Value {
    const binding = this.binding(name.text);
    if (!binding) return constant(this.program.context.modules.valueOf(name, this.node), name.text);
    if (!binding.cell) return binding.value;
    const { type, code } = binding.value;
    const range = this.facts.range(binding.cell, type);
    return {
      ...computed(type, code, binding.bound ? clamp(range, binding.bound) : range),
      within: this.facts.mask(`${binding.cell} within`),
      holds: this.facts.mask(`${binding.cell} holds`),
    };
  }

  /** Records that the variable with this cell can have this value. */
  record(cell: string, value: Value): void {
    this.facts.range(cell, value.type, value.range);
    this.facts.mask(`${cell} within`, value.within);
    this.facts.mask(`${cell} holds`, value.holds);
  }

  /** The parameters of which this function stores some part in an object, after adding `added`. */
  stored(added = 0): number {
    return this.facts.mask(`${this.key} stores`, added);
  }

  /** A field or item of `container`. */
  partOf(container: Value, part: Value): Value {
    const parameters = isInMemory(part.type) ? reach(container) | this.stored() : 0;
    return { ...part, within: parameters, holds: parameters };
  }

  noteChange(parameters: number, type: Type, node: ts.Node): void {
    for (const [parameter, whole] of this.#parameters.entries()) {
      const isKnown = this.changes.some(
        (known) => known.parameter === parameter && known.type.key === type.key,
      );
      if (parameters & (1 << parameter) && contains(whole, type) && !isKnown) {
        this.changes.push({ parameter, type, node });
      }
    }
  }
}

export function requireType(value: Value, type: Type, node: ts.Node): void {
  if (value.type.key === type.key) return;
  const [found, needed] = [value.type.key, type.key].map((key) => key.replaceAll('table ', ''));
  if (found === needed) {
    fail(
      node,
      'A constant table and a changeable object or array meet here.',
      'Copy the table with `[...TABLE]` or `copy(Schema, TABLE)`.',
    );
  }
  const isNumeric = [found, needed].sort().join() === 'bigint,number';
  const remedy = isNumeric ? 'Convert with BigInt() or Number().' : 'Give both the same type.';
  fail(node, `${quote(node)} is ${found} where ${needed} is needed.`, remedy);
}
