import type { Call, ChainPort, ChainView, Receipt } from '../model/chain-port.ts';
import { asError } from '../model/refused-error.ts';

export interface ChainListener {
  view(view: ChainView): Promise<void>;
  receipt(receipt: Receipt): void;
  troubleChanged(): void;
}

/** Reads a channel's chain, and sends the calls that are due: one at a time, each on a fresh reading. */
export class ChainPoller {
  trouble?: Error;
  private readonly port: ChainPort;
  private readonly listener: ChainListener;
  private due: readonly Call[] = [];
  private isFresh = false;
  private failures = 0;
  private working?: Promise<void>;
  private wantsRead = false;
  private isStopped = false;

  constructor(port: ChainPort, listener: ChainListener) {
    this.port = port;
    this.listener = listener;
  }

  get isBusy(): boolean {
    return this.working !== undefined;
  }

  want(calls: readonly Call[]): void {
    this.due = calls;
    if (calls.length > 0 && this.isFresh) void this.work();
  }

  /** Resolves when the chain has been read, and whatever that called for has been tried. */
  refresh(): Promise<void> {
    this.wantsRead = true;
    return this.work();
  }

  stop(): void {
    this.isStopped = true;
  }

  private work(): Promise<void> {
    this.working ??= Promise.resolve().then(async () => {
      while (!this.isStopped && (this.wantsRead || (this.isFresh && this.due.length > 0))) {
        if (this.isFresh && this.due.length > 0) await this.send();
        else await this.read();
      }
      this.working = undefined;
    });
    return this.working;
  }

  private async read(): Promise<void> {
    this.wantsRead = false;
    try {
      const view = await this.port.read();
      if (this.isStopped) return;
      await this.listener.view(view);
      if (this.due.length === 0) this.failures = 0;
      if (this.failures === 0) this.report(undefined);
      this.isFresh = true;
    } catch (error) {
      this.report(asError(error));
    }
  }

  private async send(): Promise<void> {
    this.isFresh = false;
    let failure: Error | undefined;
    for (const call of this.due) {
      try {
        const receipt = await this.port.send(call);
        this.listener.receipt(receipt);
        if (!receipt.succeeded) throw new Error(`The ${call.call} transaction reverted.`);
        this.failures = 0;
        this.wantsRead = true;
        return;
      } catch (error) {
        failure ??= asError(error);
      }
    }
    // One failure is most often a race that another seat won, which the next reading shows.
    if (++this.failures === 1) this.wantsRead = true;
    else this.report(failure);
  }

  private report(trouble: Error | undefined): void {
    if (trouble?.message === this.trouble?.message) return;
    this.trouble = trouble;
    this.listener.troubleChanged();
  }
}
