import type { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import { absentWord } from '../solidity/optional-words.ts';
import { call, integerLiteral, isName, stringLiteral } from '../solidity/text.ts';
import { Unit } from '../solidity/unit.ts';
import type { Modules } from '../source/modules.ts';
import { Closure } from './closure.ts';
import type { Facts } from './facts.ts';
import { isRigid } from './join.ts';
import { LENGTH_BITS, type Pools } from './pools.ts';
import { Problems } from './problems.ts';
import { fits, naming, type Range, spanning, WORD, ZERO } from './ranges.ts';
import type { Sharing } from './sharing.ts';
import { type ArrayType, isComposite, isInteger, type StructType, type Type } from './types.ts';
import type { Value } from './value.ts';

/** One function, translated for one list of argument types. Its origins are the function's own parameters. */
export interface Instance {
  /** Undefined if the function has problems, and nothing is known of its result. */
  readonly result: Value | undefined;
  /** The origins of the objects that it changes, each with an assignment that does. */
  readonly changes: ReadonlyMap<string, ts.Node>;
  /** What it may put into any object. */
  readonly stores: Sharing;
  /** Adds the function to the Solidity, and returns its name. */
  declare(): string;
}

/** What all passes share. */
export interface Context {
  readonly rulesFile: string;
  readonly modules: Modules;
  readonly facts: Facts;
  readonly pools: Pools;
  readonly circuits: readonly string[];
  /** In a referee that reports where it is as it runs, the places that it may report. */
  readonly places?: string[];
}

/** One pass over everything that the referee calls. */
export class Program {
  readonly context: Context;
  readonly unit: Unit;
  readonly problems = new Problems();
  readonly instances = new Map<string, Instance>();
  /** The functions being translated, to find recursion. */
  readonly active: { origin: string; key: string }[] = [];

  constructor(context: Context) {
    this.context = context;
    this.unit = new Unit(context.facts);
  }

  /** The type for what the rules make at `site`: `own`, widened to fit every place that the value gets to. */
  typeMadeAt(site: string, own: ArrayType | StructType): ArrayType | StructType {
    const type = this.context.facts.type(site, { ...own, site }) as ArrayType | StructType;
    return isRigid(type) ? type : { ...type, site };
  }

  /** The type of a value that is about to be kept, which must have a form on chain. */
  typeKept(value: Value, node: ts.Node): Type {
    return value.type.kind === 'static' || value.type.kind === 'void'
      ? this.lower(value, node).type
      : value.type;
  }

  /** Asks whatever makes values of `type` to leave room for `wanted`, from the next pass on. */
  widen(type: Type, wanted: Type): void {
    if (isComposite(type) && type.site !== undefined) this.context.facts.type(type.site, wanted);
  }

  /** Every name that exists at run time, after adding `added`. */
  names(added: readonly string[] = []): ReadonlySet<string> {
    return this.context.facts.set('names', added);
  }

  /** The range of a field in all objects of this type, after adding `added` to it. */
  fieldRange(type: StructType, name: string, added?: Range): Range {
    return this.context.facts.range(`${type.key}.${name}`, type.fields.get(name) as Type, added);
  }

  /** Gives a constant its code, or says why it has no form on chain. */
  lower(value: Value, node: ts.Node): Value {
    if (value.type.kind === 'void') fail(node, 'This call returns nothing.', 'statement');
    if (value.loose && !value.loose.isExact) {
      fail(node, 'This bigint may be negative, and the EVM has only 0 to 2^256 − 1.', 'negative');
    }
    if (!value.constant || value.code) return value;
    const { type } = value;
    const { data } = value.constant;
    const word = this.wordOf(type, data, node);
    if (type.kind === 'string')
      return { ...value, code: stringLiteral(data as string), range: naming([data as string]) };
    if (type.kind === 'boolean') return { ...value, code: String(data) };
    return { ...value, code: integerLiteral(word), range: isInteger(type) ? spanning([word]) : ZERO };
  }

  /** A constant as the whole number that stands for it on chain. */
  wordOf(type: Type, data: unknown, node: ts.Node): bigint {
    const absent = absentWord(data);
    if (absent !== undefined && type.kind === 'optional') return absent;
    if (isComposite(type)) {
      if (Array.isArray(data) && data.length >= 2 ** LENGTH_BITS) {
        fail(
          node,
          `This table has ${data.length} items, and may have ${2 ** LENGTH_BITS - 1}.`,
          'splitTable',
        );
      }
      return BigInt(this.context.pools.handle(type, data));
    }
    if (type.kind === 'static') {
      if (typeof data === 'function' || data instanceof Closure) {
        fail(node, 'A function is stored, returned or chosen here.', 'constantFunction');
      }
      fail(node, 'This value has no form on chain.', 'plainData');
    }
    if (typeof data === 'string') {
      if (!isName(data)) fail(node, `The name "${data}" doesn't fit a word.`, 'name');
      this.names([data]);
      return BigInt(`0x${Buffer.from(data).toString('hex').padEnd(64, '0')}`);
    }
    if (typeof data === 'number' && !Number.isSafeInteger(data)) {
      fail(node, `${data} is not a whole number within ±(2^53 − 1).`, 'whole');
    }
    if (typeof data === 'bigint' && !fits(spanning([data]), WORD)) {
      fail(node, `${data}n is outside 0 to 2^256 − 1.`, data < 0n ? 'negative' : 'splitWord');
    }
    return BigInt(data as number | bigint | boolean);
  }

  /** The code with an explicit type, for the places where Solidity would give a literal a narrow one. */
  typed(value: Value): string {
    if (!value.constant || value.type.kind === 'boolean') return value.code;
    return call(this.unit.type(value.type), value.code);
  }
}
