import type { BotLevel, Seat } from '../../src/index.ts';
import { ClientError, rethrow } from '../model/client-error.ts';
import { parsePasted } from '../network/pasted-text.ts';
import type { FaultKind } from '../session/saboteur.ts';
import type { Session } from '../session/session.ts';
import { Guest } from './guest.ts';
import { Host } from './host.ts';
import { exportSeats } from './seat-file.ts';
import type { Sitting } from './sitting.ts';
import type { Table, TableState } from './types.ts';
import type { Started, Wiring } from './wiring.ts';

/** Hands each of a caller's requests to the part of the table that it is for. */
export class OpenTable implements Table {
  readonly id: string;
  readonly wiring: Wiring;
  readonly sitting: Sitting;
  readonly #onClose: () => Promise<void>;

  constructor(id: string, wiring: Wiring, onClose: () => Promise<void>) {
    this.id = id;
    this.wiring = wiring;
    this.sitting = wiring.sitting;
    this.#onClose = onClose;
  }

  get state(): TableState {
    return this.sitting.state;
  }

  get sessions(): readonly Session[] {
    return this.sitting.sessions;
  }

  subscribe(listener: (state: TableState) => void): () => void {
    return this.sitting.subscribe(listener);
  }

  until(isReached: (state: TableState) => boolean): Promise<TableState> {
    return new Promise((resolve, reject) => {
      const check = (state: TableState): void => {
        if (state.phase === 'stopped' && !isReached(state)) reject(state.error);
        else if (isReached(state)) resolve(state);
        else return;
        unsubscribe();
      };
      const unsubscribe = this.subscribe(check);
      check(this.state);
    });
  }

  accept(name: string, choice?: { readonly seat?: Seat; readonly bot?: BotLevel }): Promise<void> {
    const guest = this.wiring.side;
    if (guest instanceof Host)
      return Promise.reject(new ClientError('usage', 'The host has its seat already.'));
    return this.sitting.inTurn(() => guest.accept(name, choice)).catch(rethrow);
  }

  leave(): Promise<void> {
    const { sitting } = this;
    const leave = async (): Promise<void> => {
      const { record } = sitting;
      if (sitting.isStopped) return;
      if (record?.funded) throw new ClientError('usage', 'The game has begun. Resign, or offer to abort it.');
      sitting.tellAll(
        this.wiring.side instanceof Host ? { type: 'dismissed', reason: 'cancelled' } : { type: 'leave' },
      );
      await sitting.stop(new ClientError('cancelled', 'You have left this table.'), async (lease) => {
        await this.wiring.started?.play.sweep();
        await lease.remove();
      });
    };
    return sitting.inTurn(leave).catch(rethrow);
  }

  free(seat: Seat): Promise<void> {
    return this.#asHost((host) => host.free(seat));
  }

  addBot(seat: Seat, level: BotLevel): Promise<void> {
    return this.#asHost((host) => host.addBot(seat, level));
  }

  start(): Promise<void> {
    return this.#asHost((host) => host.start());
  }

  retry(): void {
    this.sitting.retry();
  }

  async answer(text: string): Promise<void> {
    this.wiring.take(parsePasted(text, this.state.role === 'host' ? 'answer' : 'offer'));
  }

  async rematch(): Promise<void> {
    this.#running().rematch.ask();
  }

  undo(turn: number): Promise<void> {
    return this.sitting.inTurn(() => this.#running().play.undo(turn)).catch(rethrow);
  }

  async misbehave(seat: Seat, kind: FaultKind): Promise<void> {
    this.#running().play.misbehave(seat, kind);
  }

  async watchLink(): Promise<string> {
    return this.sitting.inTurn(() => this.#running().gallery.share());
  }

  async exportSeat(): Promise<Uint8Array> {
    const { sitting } = this;
    await sitting.inTurn(async () => this.#running());
    if (
      this.sessions.length === 0 ||
      this.sessions.some(({ view }) => ['opening', 'funding'].includes(view.phase))
    ) {
      throw new ClientError('usage', 'A seat can be moved once the game is under way.');
    }
    const record = sitting.stored;
    let file: Uint8Array = new Uint8Array();
    await sitting.stop(
      new ClientError('moved', 'This game was moved to another device. Import its file there.'),
      async (lease) => {
        file = await exportSeats(lease, record);
      },
    );
    return file;
  }

  close(): Promise<void> {
    return this.#onClose();
  }

  #asHost(act: (host: Host) => Promise<void>): Promise<void> {
    const host = this.wiring.side;
    if (host instanceof Guest) return Promise.reject(new ClientError('usage', 'Only the host can do that.'));
    return this.sitting.inTurn(() => act(host)).catch(rethrow);
  }

  #running(): Started {
    if (this.sitting.stored.start && this.wiring.started) return this.wiring.started;
    throw new ClientError('usage', 'The game has not started yet.');
  }
}
