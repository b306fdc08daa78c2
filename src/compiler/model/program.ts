import type { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import { call, integerLiteral, isName, stringLiteral } from '../solidity/text.ts';
import { Unit } from '../solidity/unit.ts';
import type { Modules } from '../source/modules.ts';
import type { Facts } from './facts.ts';
import { LENGTH_BITS, type Pools } from './pools.ts';
import { fits, type Range, spanning, WORD } from './ranges.ts';
import { isComposite, isInteger, type StructType, type Type } from './types.ts';
import type { Value } from './value.ts';

/** An assignment to an object or array of this type, which may be reachable from this parameter. */
export interface Change {
  readonly parameter: number;
  readonly type: Type;
  readonly node: ts.Node;
}

/** One function, translated for one list of argument types. */
export interface Instance {
  /** Its `within` and `holds` count the function's own parameters, as do the members below. */
  readonly result: Value;
  readonly changes: readonly Change[];
  /** The parameters, as bits, of which the function stores some part in an object. */
  readonly stores: number;
  /** Adds the function to the Solidity, and returns its name. */
  declare(): string;
}

/** What all passes share. */
export interface Context {
  readonly modules: Modules;
  readonly facts: Facts;
  readonly pools: Pools;
  readonly circuits: readonly string[];
}

/** One pass over everything that the referee calls. */
export class Program {
  readonly context: Context;
  readonly unit = new Unit();
  readonly instances = new Map<string, Instance>();
  /** The functions being translated, to find recursion. */
  readonly active = new Set<string>();

  constructor(context: Context) {
    this.context = context;
  }

  /** The range of a field in all objects of this type, after adding `added` to it. */
  fieldRange(type: StructType, name: string, added?: Range): Range {
    return this.context.facts.range(`${type.key}.${name}`, type.fields.get(name) as Type, added);
  }

  /** Gives a constant its code, or says why it has no form on chain. */
  lower(value: Value, node: ts.Node): Value {
    if (value.type.kind === 'void')
      fail(node, 'This call returns nothing.', 'Make it a statement of its own.');
    if (value.negative) fail(node, 'This bigint is negative, and the EVM has only 0 to 2^256 − 1.', NEGATIVE);
    if (!value.constant || value.code) return value;
    const { type } = value;
    const { data } = value.constant;
    const word = this.wordOf(type, data, node);
    if (type.kind === 'string') return { ...value, code: stringLiteral(data as string) };
    if (type.kind === 'boolean') return { ...value, code: String(data) };
    return { ...value, code: integerLiteral(word), range: isInteger(type) ? spanning([word]) : value.range };
  }

  /** A constant as the whole number that stands for it on chain. */
  wordOf(type: Type, data: unknown, node: ts.Node): bigint {
    if (isComposite(type)) {
      if (Array.isArray(data) && data.length >= 2 ** LENGTH_BITS) {
        fail(node, `This table has ${data.length} items.`, `Keep it below ${2 ** LENGTH_BITS}.`);
      }
      return BigInt(this.context.pools.handle(type, data));
    }
    if (type.kind === 'static') {
      const what = data === undefined || data === null ? String(data) : 'This value';
      fail(
        node,
        `${what} has no form on chain.`,
        'Use whole numbers, bigints, booleans, names, and plain objects and arrays whose items have one type.',
      );
    }
    if (typeof data === 'string') {
      if (!isName(data)) {
        fail(node, `The name "${data}" doesn't fit a word.`, 'Use at most 32 printable ASCII characters.');
      }
      return BigInt(`0x${Buffer.from(data).toString('hex').padEnd(64, '0')}`);
    }
    if (typeof data === 'number' && !Number.isSafeInteger(data)) {
      fail(node, `${data} is not a whole number within ±(2^53 − 1).`, 'Scale it to one, or use a bigint.');
    }
    if (typeof data === 'bigint' && !fits(spanning([data]), WORD)) {
      fail(
        node,
        `${data}n is outside 0 to 2^256 − 1.`,
        data < 0n ? NEGATIVE : 'Split it into several words.',
      );
    }
    return BigInt(data as number | bigint | boolean);
  }

  /** The code with an explicit type, for the places where Solidity would give a literal a narrow one. */
  typed(value: Value): string {
    if (!value.constant || value.type.kind === 'boolean') return value.code;
    return call(this.unit.type(value.type), value.code);
  }
}

const NEGATIVE = 'Use a number for what can be negative; to clear bits, write `a & ~b`.';
