import { joinTypes } from './join.ts';
import { fits, join, type Range, ZERO } from './ranges.ts';
import { limitsOf, NEVER, type Type } from './types.ts';

/** A range that still grows after this many passes belongs to a loop, and jumps to its type's limit. */
const PASSES_BEFORE_WIDENING = 4;

/**
 * What holds for every run of the program: the type and range of each variable, result and field, and
 * what each reference may point to. Facts only grow. The program is translated again and again until a
 * pass adds none, so the last pass relies on nothing that it doesn't also confirm.
 */
export class Facts {
  #grew = false;
  #pass = 0;
  readonly #ranges = new Map<string, { range: Range; grewIn: Set<number> }>();
  readonly #sets = new Map<string, ReadonlySet<string>>();
  readonly #flags = new Set<string>();
  readonly #types = new Map<string, Type>();
  readonly #ids = new Map<unknown, number>();

  settle<Result>(translate: () => Result): Result {
    for (; ; this.#pass++) {
      this.#grew = false;
      const result = translate();
      if (!this.#grew) return result;
    }
  }

  /** Whether another pass will follow, so that nothing of this one is kept but its facts. */
  get hasGrown(): boolean {
    return this.#grew;
  }

  noteGrowth(): void {
    this.#grew = true;
  }

  /** The range of `key`, after adding `added` to it. */
  range(key: string, type: Type, added?: Range): Range {
    if (limitsOf(type) === ZERO) return ZERO;
    const cell = this.#ranges.get(key) ?? { range: added ?? ZERO, grewIn: new Set() };
    this.#ranges.set(key, cell);
    if (!added || fits(added, cell.range)) return cell.range;
    this.#grew = true;
    const { min, max, names } = join(cell.range, added);
    const limits = limitsOf(type);
    const widens = cell.grewIn.add(this.#pass).size > PASSES_BEFORE_WIDENING;
    const floor = min < 0n ? limits.min : 0n;
    cell.range = {
      min: widens && min < cell.range.min ? floor : min,
      max: widens && max > cell.range.max ? limits.max : max,
      names,
    };
    return cell.range;
  }

  /** The set of `key`, after adding `added` to it. */
  set(key: string, added: Iterable<string> = []): ReadonlySet<string> {
    const before = this.#sets.get(key) ?? new Set();
    const fresh = [...added].filter((member) => !before.has(member));
    if (fresh.length === 0) return before;
    const after = new Set([...before, ...fresh]);
    this.#sets.set(key, after);
    this.#grew = true;
    return after;
  }

  holds(flag: string): boolean {
    return this.#flags.has(flag);
  }

  raise(flag: string): void {
    if (!this.holds(flag)) this.#grew = true;
    this.#flags.add(flag);
  }

  /** The type of `key`, after making room in it for `added`, if the two have a type in common. */
  type(key: string, added: Type = NEVER): Type {
    const before = this.#types.get(key);
    const after = before ? (joinTypes(before, added) ?? before) : added;
    if (before && after.key !== before.key) this.#grew = true;
    this.#types.set(key, after);
    return after;
  }

  /** A number for an object that is the same in every pass. */
  idOf(object: unknown): number {
    if (!this.#ids.has(object)) this.#ids.set(object, this.#ids.size);
    return this.#ids.get(object) as number;
  }
}
