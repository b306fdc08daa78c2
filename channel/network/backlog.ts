/** Holds what has arrived before its receiver is ready. Past its size it drops, since senders repeat themselves. */
export class Backlog<Item> {
  readonly #size: number;
  readonly #items: Item[] = [];

  constructor(size: number) {
    this.#size = size;
  }

  keep(item: Item): void {
    if (this.#items.length < this.#size) this.#items.push(item);
  }

  drain(): Item[] {
    return this.#items.splice(0);
  }
}
