import type { Group } from './curve-types.ts';

/** The given points fill the first slots, starting with this one. Each sum takes the next. */
export const INFINITY = 0;

/** Notes additions of affine points, and then has a thread do them in as few rounds as they allow. */
export class Additions {
  readonly #group: Group;
  readonly #points: Uint8Array;
  readonly #pointBytes: number;
  /** By slot, the first round that may read it. */
  readonly #readyAt: number[];
  readonly #rounds: number[][] = [];

  constructor(group: Group, points: Uint8Array) {
    this.#group = group;
    this.#points = points;
    this.#pointBytes = group.zeroAffine.length;
    this.#readyAt = new Array(this.#points.length / this.#pointBytes).fill(0);
  }

  add(first: number, second: number): number {
    if (first === INFINITY) return second;
    return second === INFINITY ? first : this.#note(first, second);
  }

  /** Adds by halves, which takes the fewest rounds. */
  sum(slots: readonly number[], start = 0, end = slots.length): number {
    if (end - start < 2) return start < end ? slots[start] : INFINITY;
    const middle = (start + end) >> 1;
    return this.add(this.sum(slots, start, middle), this.sum(slots, middle, end));
  }

  /** The points in these slots. */
  async run(wanted: readonly number[]): Promise<Uint8Array[]> {
    const { tm, prefix } = this.#group;
    const size = this.#pointBytes;
    // Adding infinity copies them to the last slots, which the thread sends back in one piece.
    const [firstCopy] = wanted.map((slot) => this.#note(slot, INFINITY));
    const lists = this.#rounds.map((round) => new Uint32Array(round).buffer);
    const [points, copies, list] = [0, 1, 2];
    const task = [
      // A thread allocates each block right after the last, so these two are one array.
      { cmd: 'ALLOC', var: points, len: firstCopy * size },
      { cmd: 'ALLOC', var: copies, len: wanted.length * size },
      { cmd: 'SET', var: points, buff: this.#points },
      ...lists.flatMap((buff) => [
        { cmd: 'ALLOCSET', var: list, buff },
        {
          cmd: 'CALL',
          fnName: `${prefix}_addPairs`,
          params: [{ var: points }, { var: list }, { var: list, offset: buff.byteLength }],
        },
      ]),
      { cmd: 'GET', out: 0, var: copies, len: wanted.length * size },
    ];
    const [found] = await tm.queueAction(task, lists);
    return wanted.map((_, index) => found.subarray(index * size, (index + 1) * size));
  }

  #note(first: number, second: number): number {
    const size = this.#pointBytes;
    const round = Math.max(this.#readyAt[first], this.#readyAt[second]);
    const slot = this.#readyAt.push(round + 1) - 1;
    this.#rounds[round] ??= [];
    this.#rounds[round].push(first * size, second * size, slot * size);
    return slot;
  }
}
