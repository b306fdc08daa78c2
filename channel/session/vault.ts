import type { Secret } from '../../src/engine/prepare.ts';
import type { SeatStore } from '../store/store.ts';

/** A step needs at most three secrets, and a pending step one more. */
const REMEMBERED = 16;

/** A seat's latest secrets, so that a step seldom waits for storage. */
export class Vault {
  readonly secrets = new Map<bigint, Uint8Array>();
  private readonly store: SeatStore;

  constructor(store: SeatStore) {
    this.store = store;
  }

  remember({ commitment, bytes }: Secret): void {
    this.secrets.delete(commitment);
    this.secrets.set(commitment, bytes);
    if (this.secrets.size > REMEMBERED) this.secrets.delete(this.secrets.keys().next().value as bigint);
  }

  async load(commitments: readonly bigint[]): Promise<void> {
    for (const commitment of commitments) {
      const bytes = this.secrets.get(commitment) ?? (await this.store.secret(commitment));
      if (bytes) this.remember({ commitment, bytes });
    }
  }
}
