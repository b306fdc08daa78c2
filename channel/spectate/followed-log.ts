import type { Position } from '../../src/index.ts';
import { ChainError } from '../model/chain-error.ts';
import type { ChainRecord } from '../model/chain-port.ts';
import type { Standing } from '../model/standing.ts';
import type { Terms } from '../model/terms.ts';
import type { LogEntry } from '../protocol/log.ts';
import { attestTranscript } from '../transcript/attest.ts';
import { survivingEntries } from '../transcript/history.ts';
import { standingOfLog } from '../transcript/log-standing.ts';
import { LogVerifier, type VerifierParts } from '../transcript/verifier.ts';

const MAX_LOG_BYTES = 64 * 1024 * 1024;

/** A player's log as a spectator receives it. Its methods throw if the log is false, which ends its use. */
export class FollowedLog {
  /** The verified entries that no later ones have replaced. */
  entries: readonly LogEntry[] = [];
  readonly #parts: VerifierParts;
  readonly #chain?: ChainRecord;
  readonly #received: LogEntry[] = [];
  #verifier?: LogVerifier;
  #bytes = 0;
  #isAttested = true;

  constructor(parts: VerifierParts, chain?: ChainRecord) {
    this.#parts = parts;
    this.#chain = chain;
  }

  get length(): number {
    return this.#received.length;
  }

  /** -1 before the opening state. */
  get turn(): number {
    return this.#verifier?.last?.turn ?? -1;
  }

  get position(): Position | undefined {
    return this.#verifier?.position;
  }

  get terms(): Terms {
    return this.#parts.terms;
  }

  /** What only the chain vouches for is not final until the chain has been asked. */
  get standing(): Standing {
    const entries = this.#isAttested ? this.entries : this.entries.filter(({ type }) => type !== 'closing');
    return standingOfLog(this.#parts.game, { terms: this.terms, entries });
  }

  async add(more: readonly LogEntry[], bytes: number): Promise<void> {
    this.#bytes += bytes;
    if (this.#bytes > MAX_LOG_BYTES) throw new RangeError('Its log is larger than any game.');
    this.#received.push(...more);
    const entries = survivingEntries(this.#received);
    // A dispute can replace steps, and a verifier only goes forwards.
    const verifier = entries.length === this.entries.length + more.length ? this.#verifier : undefined;
    this.#verifier = verifier ?? (await LogVerifier.create(this.#parts));
    await this.#verifier.add(verifier ? more : entries);
    this.entries = entries;
    if (more.some((entry) => 'transaction' in entry && entry.transaction)) this.#isAttested = false;
  }

  /** Checks against the chain what no signature vouches for. Returns why it could not, if so. */
  async attest(): Promise<string | undefined> {
    if (this.#isAttested) return undefined;
    if (!this.#chain) return 'This client has no trusted way to reach that chain.';
    try {
      await attestTranscript(this.#chain, { terms: this.#parts.terms, entries: this.entries });
    } catch (error) {
      if (error instanceof ChainError) return error.message;
      throw error;
    }
    this.#isAttested = true;
    return undefined;
  }
}
