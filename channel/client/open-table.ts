import type { BotLevel, Seat, SeatSet } from '../../src/index.ts';
import { ClientError, rethrow } from '../model/client-error.ts';
import { botName } from '../model/names.ts';
import { Observed } from '../model/observed.ts';
import type { HeldSeat } from '../model/table-record.ts';
import { parsePasted } from '../network/pasted-text.ts';
import type { FaultKind } from '../session/saboteur.ts';
import type { Session } from '../session/session.ts';
import type { Life } from '../table/life/life.ts';
import { outlookOf } from '../table/life/outlook.ts';
import { newHeldSeat } from '../table/runner/accounts.ts';
import { ledgerFor } from '../table/runner/ledger.ts';
import { type RunnerParts, TableRunner } from '../table/runner/table-runner.ts';
import { Gallery } from './gallery.ts';
import { openRematch } from './rematch.ts';
import type { Client, Table, TableState } from './types.ts';

interface TableParts extends Omit<RunnerParts, 'openRematch' | 'onChange'> {
  readonly client: Client;
  release(): Promise<void>;
}

/** Turns each of a caller's requests into an event, and shows what comes of them. */
export class OpenTable extends Observed<TableState> implements Table {
  readonly id: string;
  readonly runner: TableRunner;
  readonly close: () => Promise<void>;
  readonly #parts: TableParts;
  readonly #gallery: Gallery;
  #rematch?: Table;

  constructor(parts: TableParts) {
    const runner = new TableRunner({
      ...parts,
      onChange: (life) => this.#show(life),
      openRematch: async (record, invitation) => {
        const { table, secret } = await openRematch(parts.client, record, invitation);
        this.#rematch = table;
        if (runner.closed) await table.close();
        return { id: table.id, secret };
      },
    });
    super({ ...outlookOf(runner.life), rematch: { wanted: 0 } });
    this.id = 'visit' in parts.source ? parts.source.visit.id : parts.source.lease.record.id;
    this.runner = runner;
    this.close = parts.release;
    this.#parts = parts;
    this.#gallery = new Gallery(parts.platform, parts.venue, (outcome) =>
      runner.post({ type: 'watched', outcome }),
    );
  }

  get sessions(): readonly Session[] {
    return this.runner.seats?.sessions ?? [];
  }

  until(isReached: (state: TableState) => boolean): Promise<TableState> {
    return new Promise((resolve, reject) => {
      const check = (state: TableState): void => {
        if (isReached(state)) resolve(state);
        else if (state.phase === 'stopped') reject(state.error);
        else return;
        unsubscribe();
      };
      const unsubscribe = this.subscribe(check);
      check(this.state);
    });
  }

  async accept(
    name: string,
    { seat, bot }: { readonly seat?: Seat; readonly bot?: BotLevel } = {},
  ): Promise<void> {
    await this.runner.request({ type: 'accept', seat, held: await this.#newSeat(name, bot) });
  }

  async leave(): Promise<void> {
    if (this.runner.closed) return;
    await this.runner.request({ type: 'leave' });
    await this.left();
  }

  /** Resolves once a table that is being given up is gone, and rejects with whatever holds that up. */
  async left(): Promise<void> {
    const { phase, error } = await this.until(
      ({ phase, error, standing }) => phase === 'stopped' || Boolean(error) || standing.stage !== 'leaving',
    );
    if (phase !== 'stopped')
      throw error ?? new ClientError('usage', 'The game has begun. Resign, or offer to abort it.');
    await this.runner.closed;
  }

  free(seat: Seat): Promise<void> {
    return this.runner.request({ type: 'free', seat });
  }

  async addBot(seat: Seat, level: BotLevel): Promise<void> {
    const held = await this.#newSeat(botName(level, this.state.standing.names), level);
    await this.runner.request({ type: 'add-bot', seat, held });
  }

  async start(): Promise<void> {
    await this.runner.request({ type: 'start' });
    const { phase, error } = await this.until((state) => state.phase !== 'waiting' || Boolean(state.error));
    if (phase === 'waiting' || phase === 'stopped') throw error;
  }

  retry(): void {
    this.runner.post({ type: 'retry' });
  }

  async answer(text: string): Promise<void> {
    this.runner.rendezvous.take(parsePasted(text, this.state.role === 'host' ? 'answer' : 'offer'));
  }

  claim(): Promise<void> {
    return this.runner.request({ type: 'claim' });
  }

  cover(seats: SeatSet): void {
    this.runner.post({ type: 'covered', seats });
  }

  rematch(): Promise<void> {
    return this.runner.request({ type: 'rematch' });
  }

  undo(turn: number): Promise<void> {
    return this.runner.request({ type: 'undo', turn });
  }

  async misbehave(seat: Seat, kind: FaultKind): Promise<void> {
    await this.runner.request({ type: 'misbehave', seat });
    this.runner.seats?.misbehave(seat, kind);
  }

  async watchLink(): Promise<string> {
    await this.runner.request({ type: 'share' });
    return this.#gallery.link as string;
  }

  async exportSeat(): Promise<Uint8Array> {
    await this.runner.request({ type: 'export' });
    return this.#parts.client.exportAgain(this.id);
  }

  async #newSeat(name: string, bot?: BotLevel): Promise<HeldSeat> {
    const { platform, venue, source } = this.#parts;
    const ledger = ledgerFor(venue, this.state.proposal ?? { chainId: 0 });
    const identity = 'visit' in source ? source.visit.identity : undefined;
    return newHeldSeat(platform, ledger, { name, bot, identity }).catch(rethrow);
  }

  #show(life: Life): void {
    const outlook = outlookOf(life, this.state);
    const isStopped = outlook.phase === 'stopped';
    const pasted = isStopped ? undefined : this.runner.rendezvous.pasted;
    this.#gallery.follow(life, this.sessions);
    this.update({
      ...outlook,
      paste: pasted?.text,
      pairing: pasted?.pairing,
      rematch: { wanted: outlook.standing.rematch, next: this.#rematch },
      spectator: this.#gallery.spectator,
    });
    // The next table stays open as long as this one.
    if (isStopped) void this.#rematch?.close();
  }
}
