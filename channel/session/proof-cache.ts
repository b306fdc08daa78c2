import type { Prepared } from '../../src/engine/prepare.ts';
import type { Refusal } from '../../src/index.ts';

type Prepare = (choice: unknown) => Prepared | Refusal;
type Prove = (prepared: Prepared, signal: AbortSignal) => Promise<Uint8Array>;

interface Ahead {
  readonly prepared: Prepared;
  readonly proof: Promise<Uint8Array>;
  readonly abort: AbortController;
}

/** Equal for equal choices, whatever the order of their fields. */
function keyOf(choice: unknown): string {
  return JSON.stringify(choice, (_, value: unknown) => {
    if (typeof value === 'bigint') return `${value}n`;
    return value?.constructor === Object
      ? Object.entries(value).sort(([first], [second]) => (first < second ? -1 : 1))
      : value;
  });
}

/** Proofs of one position's legal choices, made one after another while the player thinks. */
export class ProofCache {
  private readonly ahead = new Map<string, Ahead>();
  private isStopped = false;

  async fill(choices: readonly unknown[], prepare: Prepare, prove: Prove): Promise<void> {
    for (const choice of choices) {
      if (this.isStopped) return;
      const prepared = prepare(choice);
      if ('refused' in prepared || !prepared.witness) continue;
      const abort = new AbortController();
      const proof = prove(prepared, abort.signal);
      this.ahead.set(keyOf(choice), { prepared, proof, abort });
      // A failure here comes up again, to be reported, if the player makes this choice.
      await proof.catch(() => this.ahead.delete(keyOf(choice)));
    }
  }

  find(choice: unknown): Ahead | undefined {
    return this.ahead.size > 0 ? this.ahead.get(keyOf(choice)) : undefined;
  }

  /** Frees the prover of all work but `kept`. */
  stop(kept?: Ahead): void {
    this.isStopped = true;
    for (const other of this.ahead.values()) if (other !== kept) other.abort.abort();
  }
}
