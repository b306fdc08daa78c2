import type { Modules } from '../../source/modules.ts';
import { type Bit, type Cases, type Integer, knownValue, not, YES } from '../gadgets/integers.ts';
import { type Content, join, type Outcome, Path, takes } from './paths.ts';
import { type Form, holds, isNullish, narrowed, type Scalar, UNDEFINED, type Value } from './values.ts';
import type { Wiring } from './wiring.ts';

/** Thrown where the current path ends: it has failed, or has left by `return`, `break` or `continue`. */
class PathEnds extends Error {}
const PATH_ENDS = new PathEnds();

/** An expression gives its value, and a statement nothing. */
export type Code<Args extends unknown[] = []> = ((...args: Args) => Value) | ((...args: Args) => void);

/** A private function being run on wires in place of values. */
export class Run {
  readonly wiring: Wiring;
  readonly modules: Modules;
  path = new Path();

  constructor(wiring: Wiring, modules: Modules) {
    this.wiring = wiring;
    this.modules = modules;
  }

  read(cell: object): Content {
    return this.path.read(cell) as Content;
  }

  write(cell: object, content: Content): void {
    this.path.written.set(cell, content);
  }

  /** No proof exists for inputs that come this way with `isWrong` set. */
  forbid(isWrong: Bit): void {
    if (knownValue(isWrong) === 0n) return;
    this.wiring.requireZero(takes(this.wiring, this.path.since()).sum, isWrong.sum);
    if (knownValue(isWrong) === 1n) throw PATH_ENDS;
  }

  /** No proof exists for inputs that come this way. */
  fail(): never {
    this.forbid(YES);
    throw PATH_ENDS;
  }

  /** Ends the current path, to go on wherever `exits` are resumed. */
  leave(exits: Outcome[], value: Value = UNDEFINED): never {
    exits.push({ path: this.path, value });
    throw PATH_ENDS;
  }

  /** Adds to `exits` where the code comes out, if it does. */
  attempt(exits: Outcome[], code: Code): void {
    try {
      const value = code() ?? UNDEFINED;
      exits.push({ path: this.path, value });
    } catch (error) {
      if (error !== PATH_ENDS) throw error;
    }
  }

  /** Goes on from all of these at once. */
  resume(exits: readonly Outcome[]): Value {
    const joined = join(this.wiring, exits);
    if (!joined) throw PATH_ENDS;
    this.path = joined.path;
    return joined.value;
  }

  /** Runs each case on a path of its own. Exactly one must hold. */
  each<Item>(cases: Cases<Item>, code: Code<[Item]>): Value {
    const open = cases.filter(([when]) => knownValue(when) !== 0n);
    if (open.length === 1) return code(open[0][1]) ?? UNDEFINED;
    const [fork, exits] = [this.path, [] as Outcome[]];
    for (const [when, item] of open) {
      this.path = new Path(fork, when);
      this.attempt(exits, () => code(item));
    }
    return this.resume(exits);
  }

  branch(test: Bit, yes: Code, no: Code = () => {}): Value {
    return this.each(
      [
        [test, yes],
        [not(test), no],
      ],
      (code) => code(),
    );
  }

  /** The value, where only some of its forms are of use. The others fail, as they would throw or give nonsense. */
  only(value: Value, isOfUse: (form: Form) => boolean): Value {
    this.forbid(holds(value, (form) => !isOfUse(form)));
    return narrowed(this.wiring, value, isOfUse);
  }

  /** The value as a scalar of one of these kinds. */
  scalar<Kind extends Scalar>(value: Value, ...kinds: Kind[]): { kind: Kind; integer: Integer } {
    const [[, form], other] = this.only(value, (candidate) => !isNullish(candidate));
    if (!other && kinds.includes(form.kind as Kind)) return form as { kind: Kind; integer: Integer };
    if (form.kind === 'data' && typeof form.data === 'number')
      this.wiring.refuse(`${form.data} is not a whole number within ±(2^53 − 1).`, 'whole');
    if (form.kind === 'data' && typeof form.data === 'bigint')
      this.wiring.refuse(`${form.data}n is too wide for a circuit.`, 'splitWord');
    return this.wiring.refuse(`This needs a ${kinds.join(' or a ')}, and may get something else.`, 'convert');
  }

  number(value: Value): Integer {
    return this.scalar(value, 'number').integer;
  }
}
