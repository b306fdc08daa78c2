/** Quantities and bytes are hex, as JSON-RPC gives them. Only the fields that the devnet reads are named. */
export interface Block {
  number: string;
  hash: string;
  timestamp: string;
  baseFeePerGas: string;
  gasUsed: string;
  gasLimit: string;
  transactions: { hash: string }[];
}

export interface Receipt {
  transactionHash: string;
  effectiveGasPrice: string;
  gasUsed: string;
  logs: Log[];
}

export interface Log {
  address: string;
  topics: string[];
}

export interface Account {
  nonce: number;
  balance: string;
  code: string;
  storage: Record<string, string>;
}

export interface Mined {
  kind: 'block';
  block: Block;
  receipts: Receipt[];
  /** The signed transaction that anvil was given just before. It may have had to wait for a later block. */
  offered?: string;
}

export interface Grant {
  kind: 'grant';
  address: string;
  wei: string;
}

/** Sums up the records since the checkpoint before it, so that a start need not read or replay them. */
export interface Checkpoint {
  kind: 'checkpoint';
  /** Where the checkpoint before it is in the journal. */
  previous?: number;
  blocks: BlockSummary[];
  /** The accounts that changed, with only the slots that changed, and their code only if it did. */
  accounts: Record<string, Omit<Account, 'code'> & { code?: string }>;
  /** Signed transactions that are not yet mined. */
  waiting: string[];
}

/** Where a block is in the journal, its hash, and its transactions' hashes. */
export type BlockSummary = [position: number, ...hashes: string[]];

export type JournalRecord = Mined | Grant | Checkpoint;
