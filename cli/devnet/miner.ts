import type { Anvil } from './anvil.ts';
import { askRpc, quantity, type RpcOutcome } from './call-rpc.ts';
import { dumpAccounts, minedBlock, waitingTransactions } from './devnet-anvil.ts';
import { forkLedger } from './fork-ledger.ts';
import { type ForkSource, startForkSource } from './fork-source.ts';
import type { Ledger } from './ledger.ts';

/** Bounds what anvil holds, and what a start after a crash replays. */
export const RECORDS_PER_CHECKPOINT = 100;

const wallClock = (): number => Math.floor(Date.now() / 1000);

/** Runs anvil on a ledger, and adds to the ledger all that it does. Changes must come one at a time. */
export class Miner {
  readonly #ledger: Ledger;
  readonly #source: ForkSource;
  readonly #onExit: () => void;
  #anvil!: Anvil;
  /** The anvil that a checkpoint has ended on purpose. */
  #retired?: Anvil;
  /** Chain time less the wall's. */
  #offset = 0;
  #renewal: Promise<void> = Promise.resolve();

  private constructor(ledger: Ledger, source: ForkSource, onExit: () => void) {
    this.#ledger = ledger;
    this.#source = source;
    this.#onExit = onExit;
  }

  /** The clock goes on from `time`, or from the latest block if that is later. `onExit` hears if anvil ends. */
  static async start(ledger: Ledger, time: number, onExit: () => void): Promise<Miner | undefined> {
    const miner = new Miner(ledger, await startForkSource(ledger), onExit);
    try {
      const anvil = await forkLedger(ledger, miner.#source.url);
      if (!anvil) return undefined;
      miner.#offset = Math.max(time, Number(ledger.block(ledger.head)?.block.timestamp)) - wallClock();
      await miner.#adopt(anvil);
      return miner;
    } finally {
      if (!miner.#anvil) miner.#source.stop();
    }
  }

  /** Never behind anvil's clock, which is set from it. */
  get time(): number {
    return wallClock() + this.#offset;
  }

  async ask(method: string, params: unknown[]): Promise<RpcOutcome> {
    const anvil = this.#anvil;
    const outcome = askRpc(anvil.url, method, params);
    await outcome.catch(() => {});
    // A checkpoint may have ended that anvil.
    await this.#renewal;
    return anvil === this.#anvil ? outcome : this.ask(method, params);
  }

  async send(signed: string): Promise<RpcOutcome> {
    const outcome = await askRpc(this.#anvil.url, 'eth_sendRawTransaction', [signed]);
    if ('result' in outcome) await this.#mine(signed);
    return outcome;
  }

  async grant(address: string, wei: bigint): Promise<bigint> {
    await this.#anvil.call('anvil_addBalance', address, quantity(wei));
    this.#ledger.add({ kind: 'grant', address, wei: quantity(wei) });
    return BigInt(await this.#anvil.call<string>('eth_getBalance', address, 'latest'));
  }

  async skip(seconds: number): Promise<void> {
    this.#offset += seconds;
    await this.#anvil.call('evm_increaseTime', seconds);
    await this.#mine();
  }

  /** Once enough has happened, makes a checkpoint and goes on from it with a new anvil. */
  renew(): Promise<void> {
    if (this.#ledger.recent.length >= RECORDS_PER_CHECKPOINT) this.#renewal = this.#replaceAnvil();
    return this.#renewal;
  }

  /** Ends anvil first, which would crash on a read once the state that it has forked is gone. */
  async checkpoint(): Promise<void> {
    if (this.#ledger.recent.length === 0) return;
    const [accounts, waiting] = [await dumpAccounts(this.#anvil), await waitingTransactions(this.#anvil)];
    this.#retired = this.#anvil;
    await this.#retired.stop();
    this.#ledger.checkpoint(accounts, waiting);
  }

  async stop(): Promise<void> {
    await this.#anvil.stop();
    this.#source.stop();
  }

  async #replaceAnvil(): Promise<void> {
    await this.checkpoint();
    const anvil = await forkLedger(this.#ledger, this.#source.url);
    if (!anvil) throw new Error('anvil did not take up the chain');
    await this.#adopt(anvil);
  }

  async #adopt(anvil: Anvil): Promise<void> {
    await anvil.call('evm_setTime', this.time);
    this.#anvil = anvil;
    anvil.exited.then(() => anvil !== this.#retired && this.#onExit());
  }

  async #mine(offered?: string): Promise<void> {
    await this.#anvil.call('evm_mine');
    this.#ledger.add({ ...(await minedBlock(this.#anvil, 'latest')), offered });
  }
}
