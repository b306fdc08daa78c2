import type { ts } from 'ts-morph';
import type { Shape } from '../../schema/shapes.ts';
import { fail } from '../compile-error.ts';
import { coerce, mismatch } from '../model/coerce.ts';
import { isShape } from '../model/data-types.ts';
import type { Frame } from '../model/frame.ts';
import { clamp, fits, type Range } from '../model/ranges.ts';
import {
  type ArrayType,
  arrayOf,
  BIGINT,
  BOOLEAN,
  hasTable,
  NUMBER,
  presentType,
  type Type,
} from '../model/types.ts';
import type { Value } from '../model/value.ts';
import { deepCopy } from '../solidity/copies.ts';
import { runtime } from '../solidity/runtime.ts';
import { typeOfShape } from '../solidity/shapes.ts';
import { call } from '../solidity/text.ts';

/** The arguments of one call to a function that the compiler writes itself. */
export class Arguments {
  readonly frame: Frame;
  readonly values: readonly Value[];
  readonly node: ts.CallExpression;
  readonly #used = new Set<number>();

  constructor(frame: Frame, values: readonly Value[], node: ts.CallExpression) {
    this.frame = frame;
    this.values = values;
    this.node = node;
  }

  given(index: number): Value {
    this.#used.add(index);
    return this.values[index] ?? fail(this.node, `Argument ${index + 1} is missing.`, 'argument');
  }

  /** The argument at run time, as this type, or else as its own without null. */
  at(index: number, type?: Type): Value {
    const value = this.given(index);
    return coerce(this.frame.program, value, type ?? presentType(value.type), this.node.arguments[index]);
  }

  /** Evaluates the arguments that the function has no use for. */
  dropRest(): void {
    for (const [index, value] of this.values.entries()) if (!this.#used.has(index)) this.frame.drop(value);
  }

  schema(): Shape {
    const data = this.values[0]?.constant?.data;
    return isShape(data) ? data : fail(this.node, 'The first argument is not a constant schema.', 'schema');
  }

  /** The second argument, as the schema in the first describes it. */
  described(copied: boolean): Value {
    const { program } = this.frame;
    const given = this.given(1);
    const value =
      copied || hasTable(given.type)
        ? deepCopy(program, given, this.frame.keyOf(this.node), this.node)
        : given;
    return coerce(program, value, typeOfShape(program, this.schema()), this.node.arguments[1]);
  }

  /** The type for a new array of such items. */
  madeArray(item: Type): ArrayType {
    const type = this.frame.program.typeMadeAt(this.frame.keyOf(this.node), arrayOf(item));
    return type.kind === 'array' ? type : mismatch(arrayOf(item), type, this.node);
  }

  /** The argument as a uint256, after a check that it is from 0 to `max`. */
  word(index: number, max: bigint): { code: string; range: Range } {
    const value = this.at(index);
    if (value.type === BOOLEAN)
      return { code: `uint256(${value.code} ? 1 : 0)`, range: { min: 0n, max: 1n } };
    if (value.type !== BIGINT && value.type !== NUMBER)
      mismatch(value.type, NUMBER, this.node.arguments[index]);
    const typed = this.frame.program.typed(value);
    const code = value.type === BIGINT ? typed : call('uint256', typed);
    const limits = { min: 0n, max };
    const checked = fits(value.range, limits) ? code : runtime(this.frame.unit, 'atMost', code, `${max}`);
    return { code: checked, range: clamp(value.range, limits) };
  }
}
