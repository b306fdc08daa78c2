import type { Journal } from './journal.ts';
import type { Account, BlockSummary, Checkpoint, Grant, Mined } from './records.ts';

const NO_ACCOUNT: Account = { nonce: 0, balance: '0x0', code: '0x', storage: {} };
export const EMPTY_SLOT = `0x${'0'.repeat(64)}`;

/** The chain that a journal holds. Its blocks stay on disk; memory has their index, and the last checkpoint's state. */
export class Ledger {
  readonly #journal: Journal;
  readonly #accounts = new Map<string, Account>();
  /** Of each block in the journal, by number. */
  readonly #positions: number[] = [];
  /** Of the block that has this hash, or holds the transaction that has it. */
  readonly #numbers = new Map<string, number>();
  #base = { position: undefined as number | undefined, block: -1, waiting: [] as string[] };
  #recent: [position: number, record: Mined | Grant][] = [];

  constructor(journal: Journal) {
    this.#journal = journal;
    const checkpoints: [number, Checkpoint][] = [];
    const recent: [number, Mined | Grant][] = [];
    let position: number | undefined;
    for (const [at, record] of journal.newestFirst()) {
      if (record.kind !== 'checkpoint') recent.unshift([at, record]);
      else {
        position = at;
        break;
      }
    }
    while (position !== undefined) {
      const checkpoint = journal.at<Checkpoint>(position);
      checkpoints.push([position, checkpoint]);
      position = checkpoint.previous;
    }
    for (const [at, checkpoint] of checkpoints.reverse()) {
      for (const summary of checkpoint.blocks) this.#index(summary);
      this.#rebase(at, checkpoint);
    }
    for (const [at, record] of recent) this.#note(at, record);
  }

  /** The latest block's number. */
  get head(): number {
    return this.#positions.length - 1;
  }

  /** The last checkpoint. */
  get base(): { block: number; waiting: string[] } {
    return this.#base;
  }

  /** What came after the last checkpoint. */
  get recent(): (Mined | Grant)[] {
    return this.#recent.map(([, record]) => record);
  }

  /** As it was at the last checkpoint. */
  account(address: string): Account {
    return this.#accounts.get(address.toLowerCase()) ?? NO_ACCOUNT;
  }

  block(number: number): Mined | undefined {
    const position = this.#positions[number];
    return position === undefined ? undefined : this.#journal.at<Mined>(position);
  }

  /** The block that has this hash, or holds the transaction that has it. */
  find(hash: string): Mined | undefined {
    return this.block(this.#numbers.get(hash.toLowerCase()) ?? -1);
  }

  add(record: Mined | Grant): void {
    this.#note(this.#journal.write(record), record);
  }

  /** `touched` holds at least the accounts and slots that have changed since the last checkpoint. */
  checkpoint(touched: Record<string, Account>, waiting: string[]): void {
    const checkpoint: Checkpoint = {
      kind: 'checkpoint',
      previous: this.#base.position,
      blocks: this.#recent.flatMap(([at, record]) =>
        record.kind === 'block' ? [summarise(at, record)] : [],
      ),
      accounts: Object.fromEntries(
        Object.entries(touched).map(([address, now]) => [address, changes(this.account(address), now)]),
      ),
      waiting,
    };
    this.#rebase(this.#journal.write(checkpoint), checkpoint);
  }

  #note(position: number, record: Mined | Grant): void {
    this.#recent.push([position, record]);
    if (record.kind === 'block') this.#index(summarise(position, record));
  }

  #index([position, ...hashes]: BlockSummary): void {
    this.#positions.push(position);
    for (const hash of hashes) this.#numbers.set(hash, this.head);
  }

  #rebase(position: number, { accounts, waiting }: Checkpoint): void {
    for (const [address, { storage, ...fields }] of Object.entries(accounts)) {
      const account = this.#accounts.get(address) ?? { ...NO_ACCOUNT, storage: {} };
      Object.assign(account.storage, storage);
      this.#accounts.set(address, Object.assign(account, fields));
    }
    this.#base = { position, block: this.head, waiting };
    this.#recent = [];
  }
}

function summarise(position: number, { block }: Mined): BlockSummary {
  return [position, block.hash, ...block.transactions.map(({ hash }) => hash)];
}

function changes(
  before: Account,
  { nonce, balance, code, storage }: Account,
): Checkpoint['accounts'][string] {
  const slots = Object.entries(storage).filter(
    ([slot, value]) => value !== (before.storage[slot] ?? EMPTY_SLOT),
  );
  return { nonce, balance, ...(code !== before.code && { code }), storage: Object.fromEntries(slots) };
}
