/** The relay's slots, with all that each has ever held, so that it can lose, repeat and roll back mail. */
export class RelayModel {
  /** By `from to`: every letter, the one that it hands out last. */
  slots = new Map();

  write(from, to, letter) {
    this.slots.set(`${from} ${to}`, [...(this.slots.get(`${from} ${to}`) ?? []), letter]);
  }

  read(from, to) {
    return this.slots.get(`${from} ${to}`)?.at(-1) ?? [];
  }

  /** Puts an older letter, or nothing, in the place of one slot's. */
  spoil(kind, variant) {
    const letters = [...this.slots.values()][variant % this.slots.size];
    letters?.push(kind === 'lose' ? [] : letters[(variant >> 3) % letters.length]);
  }
}
