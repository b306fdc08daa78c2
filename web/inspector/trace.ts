import type { Receipt, Session } from '../../channel/index.ts';

const MOST_LINES = 200;

/** What a table's sessions have done since the page opened it, for the inspector. */
export class Trace {
  readonly lines: string[] = [];
  readonly receipts: Receipt[] = [];
  /** By turn: milliseconds from a choice made here until its step was firm. */
  readonly timings = new Map<number, number>();
  private chosenAt?: number;

  /** Returns the ways to stop. */
  follow(session: Session): (() => void)[] {
    const names = session.record.terms.seats.map(({ name }) => name);
    const seat = names[session.record.seat];
    let before = session.view;
    return [
      session.on('change', (view) => {
        if (view.phase !== before.phase)
          this.write(`${seat}: ${view.phase}, epoch ${view.epoch}, turn ${view.turn}`);
        if (view.routes.join() !== before.routes.join())
          this.write(`${seat}: routes ${view.routes.join(', ')}`);
        if (view.chainTrouble && !before.chainTrouble) this.write(`${seat}: ${view.chainTrouble.message}`);
        before = view;
      }),
      session.on('step', ({ entry }) => {
        if (this.chosenAt !== undefined) this.timings.set(entry.turn, performance.now() - this.chosenAt);
        this.chosenAt = undefined;
      }),
      session.on('refused', ({ reason, from }) =>
        this.write(`${seat} refused a message from ${names[from]}: ${reason}`),
      ),
      session.on('transaction', (receipt) => {
        this.receipts.push(receipt);
        this.write(`${seat} sent ${receipt.call}`);
      }),
    ];
  }

  /** Plays a choice, and times its step. */
  async play(session: Session, choice: unknown): Promise<void> {
    this.chosenAt = performance.now();
    await session.play(choice).catch((error) => {
      this.chosenAt = undefined;
      throw error;
    });
  }

  private write(line: string): void {
    this.lines.push(`${new Date().toTimeString().slice(0, 8)} ${line}`);
    if (this.lines.length > MOST_LINES) this.lines.shift();
  }
}
