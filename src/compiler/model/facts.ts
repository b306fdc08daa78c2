import { fits, join, type Range, ZERO } from './ranges.ts';
import { isInteger, limitsOf, type Type } from './types.ts';

/** A range that still grows after this many passes belongs to a loop, and jumps to its type's limit. */
const PASSES_BEFORE_WIDENING = 4;

/**
 * What holds for every run of the program: the range of each variable, parameter, result and field, and
 * what each reference may point to. Facts only grow. The program is translated again and again until a
 * pass adds none, so the last pass relies on nothing that it doesn't also confirm.
 */
export class Facts {
  #grew = false;
  #pass = 0;
  readonly #ranges = new Map<string, { range: Range; grewIn: Set<number> }>();
  readonly #masks = new Map<string, number>();
  readonly #ids = new Map<unknown, number>();

  settle<Result>(translate: () => Result): Result {
    for (; ; this.#pass++) {
      this.#grew = false;
      const result = translate();
      if (!this.#grew) return result;
    }
  }

  noteGrowth(): void {
    this.#grew = true;
  }

  /** The range of `key`, after adding `added` to it. */
  range(key: string, type: Type, added?: Range): Range {
    if (!isInteger(type)) return ZERO;
    const cell = this.#ranges.get(key) ?? { range: added ?? ZERO, grewIn: new Set() };
    this.#ranges.set(key, cell);
    if (!added || fits(added, cell.range)) return cell.range;
    this.#grew = true;
    const { min, max } = join(cell.range, added);
    const limits = limitsOf(type);
    const widens = cell.grewIn.add(this.#pass).size > PASSES_BEFORE_WIDENING;
    const floor = min < 0n ? limits.min : 0n;
    cell.range = {
      min: widens && min < cell.range.min ? floor : min,
      max: widens && max > cell.range.max ? limits.max : max,
    };
    return cell.range;
  }

  /** The set of bits of `key`, after adding `added` to it. */
  mask(key: string, added = 0): number {
    const before = this.#masks.get(key) ?? 0;
    if ((before | added) !== before) this.#grew = true;
    this.#masks.set(key, before | added);
    return before | added;
  }

  /** A number for an object that is the same in every pass. */
  idOf(object: unknown): number {
    if (!this.#ids.has(object)) this.#ids.set(object, this.#ids.size);
    return this.#ids.get(object) as number;
  }
}
