// A circuit can't branch. Both sides of a test are worked out, each on a path with its own variables and objects,
// and where paths meet, whatever differs is picked by the test.
import { minus, total, UNIT } from '../../../proving/gates/sums.ts';
import { and, type Bit, either, type Integer, select, YES } from '../gadgets/integers.ts';
import { fixed, pick, type Value } from './values.ts';
import type { Wiring } from './wiring.ts';

/** A field that an object has on another path only. */
export const MISSING: symbol = Symbol('missing');

/** An object's fields, or an array's items by index. A variable is one field. Items past `length` mean nothing. */
export interface Content {
  readonly parts: ReadonlyMap<string, Value>;
  readonly length?: Integer;
}

export class Path {
  readonly parent?: Path;
  /** Whether it is taken, given that its parent is. */
  readonly condition: Bit;
  readonly depth: number;
  readonly written = new Map<object, Content>();
  /** A path that has forked changes no more, so what is read from it can be kept. */
  readonly #inherited = new Map<object, Content | undefined>();

  constructor(parent?: Path, condition: Bit = YES) {
    this.parent = parent;
    this.condition = condition;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  read(cell: object): Content | undefined {
    let path: Path | undefined = this;
    while (path && !path.written.has(cell) && !path.#inherited.has(cell)) path = path.parent;
    const content = path && (path.written.get(cell) ?? path.#inherited.get(cell));
    if (path !== this) this.#inherited.set(cell, content);
    return content;
  }

  /** The paths from just below `ancestor` down to this one. */
  since(ancestor?: Path): Path[] {
    const chain: Path[] = [];
    for (let path: Path | undefined = this; path && path !== ancestor; path = path.parent) chain.push(path);
    return chain.reverse();
  }
}

/** Whether all of a chain of paths is taken. */
export function takes(wiring: Wiring, chain: readonly Path[]): Bit {
  return chain.reduce(
    (taken, { condition }) => (condition === YES ? taken : and(wiring, taken, condition)),
    YES,
  );
}

/** Where some code came out, and with what. */
export interface Outcome {
  readonly path: Path;
  readonly value: Value;
}

function forkOf(first: Path, second: Path): Path {
  let [left, right] = [first, second];
  while (left !== right) {
    if (left.depth >= right.depth) left = left.parent as Path;
    else right = right.parent as Path;
  }
  return left;
}

function mergeContents(wiring: Wiring, isFirst: Bit, first: Content, second: Content): Content {
  const absent = first.length ? [] : fixed(MISSING);
  const names = new Set([...first.parts.keys(), ...second.parts.keys()]);
  const part = (name: string): Value =>
    pick(wiring, [
      [isFirst, first.parts.get(name) ?? absent],
      [YES, second.parts.get(name) ?? absent],
    ]);
  return {
    parts: new Map([...names].map((name) => [name, part(name)])),
    length: first.length && second.length && select(wiring, [[isFirst, first.length]], second.length),
  };
}

function meet(wiring: Wiring, first: Outcome, second: Outcome): Outcome {
  const fork = forkOf(first.path, second.path);
  const chains = [first.path.since(fork), second.path.since(fork)];
  const taken = chains.map((chain) => takes(wiring, chain));
  // Only one of the two is ever taken, so where they parted at one test, that test alone tells which.
  const partedAtOnce = minus(total(chains.map(([{ condition }]) => condition.sum)), UNIT).size === 0;
  const isFirst = partedAtOnce ? chains[0][0].condition : taken[0];
  const path = new Path(fork, either(taken));
  for (const cell of new Set(chains.flat().flatMap(({ written }) => [...written.keys()]))) {
    const [left, right] = [first.path.read(cell), second.path.read(cell)];
    path.written.set(
      cell,
      left && right ? mergeContents(wiring, isFirst, left, right) : ((left ?? right) as Content),
    );
  }
  const value = pick(wiring, [
    [isFirst, first.value],
    [YES, second.value],
  ]);
  return { path, value };
}

/** One outcome in place of several, of which at most one is ever reached. */
export function join(wiring: Wiring, outcomes: readonly Outcome[]): Outcome | undefined {
  return outcomes.length > 0
    ? outcomes.reduceRight((later, earlier) => meet(wiring, earlier, later))
    : undefined;
}
