import type { Secret } from '../../src/engine/prepare.ts';
import type { Call } from '../model/chain-port.ts';
import { asError, RefusedError } from '../model/refused-error.ts';
import type { Awaitable } from '../model/signing/ed25519.ts';
import type { Channel, ChannelEvent, Effect } from '../protocol/channel.ts';
import type { LogEntry } from '../protocol/log.ts';
import { transition } from '../protocol/transition.ts';
import type { SeatStore } from '../store/store.ts';
import { type Answering, drive } from './cryptography.ts';

interface Queued {
  readonly event: ChannelEvent;
  /** Called once the event's effects are done, with the reason if it was not taken. */
  readonly done?: (error?: Error) => void;
}

/** Events that are handled together, and stored by one write. */
interface Batch {
  channel: Channel;
  mustStore: boolean;
  calls: readonly Call[];
  readonly entries: LogEntry[];
  readonly secrets: Secret[];
  readonly effects: Effect[];
  readonly outcomes: [Queued, Error | undefined][];
}

export interface RunnerHooks {
  /** The event that follows from a channel with no one being asked, so that it shares the write. */
  followUp(channel: Channel): Awaitable<ChannelEvent | undefined>;
  /** A slow write has begun for this channel. */
  storing(channel: Channel): void;
  perform(effect: Effect): void;
  /** A batch is done. With `failure`, it could not be stored and the channel is as it was. */
  finished(entries: readonly LogEntry[], calls: readonly Call[], failure?: Error): void;
}

/** Feeds events to the protocol one at a time, and does their effects, storing first. */
export class Runner {
  /** The channel as stored. */
  channel: Channel;
  private readonly store: SeatStore;
  private readonly answer: Answering;
  private readonly hooks: RunnerHooks;
  private queue: Queued[] = [];
  /** What is due. A refused event leaves it as it is. */
  private calls: readonly Call[] = [];
  private running?: Promise<void>;
  private isStopped = false;

  constructor(channel: Channel, store: SeatStore, answer: Answering, hooks: RunnerHooks) {
    this.channel = channel;
    this.store = store;
    this.answer = answer;
    this.hooks = hooks;
  }

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  get backlog(): number {
    return this.queue.length;
  }

  post(event: ChannelEvent, done?: Queued['done']): void {
    if (this.isStopped) return void done?.(new RefusedError('session-closed'));
    this.queue.push({ event, done });
    // Never on the sender's stack, so that seats in one process don't nest.
    this.running ??= Promise.resolve().then(() => this.drain());
  }

  /** Resolves when the event is stored and its messages are sent. */
  request(event: ChannelEvent): Promise<void> {
    return new Promise((resolve, reject) => this.post(event, (error) => (error ? reject(error) : resolve())));
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.running;
  }

  private async handle(batch: Batch, queued: Queued): Promise<void> {
    try {
      const { channel, effects } = await drive(transition(batch.channel, queued.event), this.answer);
      const [first] = effects;
      if (first?.type === 'refused') throw new RefusedError(first.reason);
      batch.channel = channel;
      batch.calls = [];
      for (const effect of effects) {
        if (effect.type === 'store') {
          batch.mustStore = true;
          batch.entries.push(...effect.entries);
          batch.secrets.push(...effect.secrets);
        } else if (effect.type === 'transact') batch.calls = effect.calls;
        else batch.effects.push(effect);
      }
      batch.outcomes.push([queued, undefined]);
    } catch (error) {
      batch.outcomes.push([queued, asError(error)]);
    }
  }

  private async drain(): Promise<void> {
    try {
      while (this.queue.length > 0) {
        const batch: Batch = {
          channel: this.channel,
          mustStore: false,
          calls: this.calls,
          entries: [],
          secrets: [],
          effects: [],
          outcomes: [],
        };
        const taken = this.queue;
        this.queue = [];
        for (const queued of taken) await this.handle(batch, queued);
        await this.complete(batch);
        this.calls = batch.calls;
      }
    } finally {
      this.running = undefined;
    }
  }

  private async complete(batch: Batch): Promise<void> {
    const { entries, secrets, outcomes } = batch;
    const event = await this.hooks.followUp(batch.channel);
    if (event) await this.handle(batch, { event });
    try {
      const storing = batch.mustStore
        ? this.store.commit({ saved: batch.channel.saved, entries, secrets })
        : undefined;
      if (storing) {
        this.hooks.storing(batch.channel);
        await storing;
      }
    } catch (thrown) {
      const failure = asError(thrown);
      // Refuting and collecting disclose nothing, so a full disk doesn't stop them.
      batch.calls = batch.calls.filter(({ call }) => call !== 'play' && call !== 'deposit');
      this.hooks.finished([], batch.calls, failure);
      for (const [{ done }] of outcomes) done?.(failure);
      return;
    }
    this.channel = batch.channel;
    for (const effect of batch.effects) this.hooks.perform(effect);
    this.hooks.finished(entries, batch.calls);
    for (const [{ done }, error] of outcomes) done?.(error);
  }
}
