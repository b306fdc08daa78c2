import type { Secret } from '../../src/engine/prepare.ts';
import type { Seat } from '../../src/index.ts';
import type { BySeat } from '../model/statements.ts';
import type { Channel, Effect, Transition } from './channel.ts';
import type { LogEntry } from './log.ts';
import type { Message } from './messages.ts';
import type { Saved } from './saved.ts';

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** The next channel while one event is handled. Its fields are replaced, never changed in place. */
export interface Draft extends Writable<Omit<Channel, 'saved'>> {
  readonly saved: Writable<Saved>;
}

/** What an event gives rise to. */
export interface Outbox {
  readonly effects: Effect[];
  readonly entries: LogEntry[];
  readonly secrets: Secret[];
  mustStore: boolean;
}

export interface Work {
  readonly draft: Draft;
  readonly outbox: Outbox;
}

/** Why a message or request is refused; undefined when it is taken. A handler refuses before it changes anything. */
export type Objection = string | undefined;

/** Not a refusal: the message is kept until the channel has caught up with it. */
export const EARLY = 'early';

export function begin(channel: Channel): Work {
  return {
    draft: { ...channel, saved: { ...channel.saved } },
    outbox: { effects: [], entries: [], secrets: [], mustStore: false },
  };
}

export function finish({ draft, outbox }: Work): Transition {
  const { effects, entries, secrets } = outbox;
  // Store before sending: after a crash this seat must not sign another state for this turn.
  if (outbox.mustStore) effects.unshift({ type: 'store', saved: draft.saved, entries, secrets });
  draft.isUnstored &&= !outbox.mustStore;
  return { channel: draft, effects };
}

/** Changes what must survive a crash. */
export function save({ draft, outbox }: Work, changes: Partial<Saved>): void {
  Object.assign(draft.saved, changes);
  outbox.mustStore = true;
}

/** The same, for something that this seat has signed and that binds it. */
export function saveSigned(work: Work, changes: Partial<Saved>): void {
  save(work, { ...changes, signings: work.draft.saved.signings + 1 });
}

/** Takes in what another seat has signed. Nothing rests on it yet, so it waits for the next write. */
export function hold({ draft }: Work, changes: Partial<Saved>): void {
  Object.assign(draft.saved, changes);
  draft.isUnstored = true;
}

export function record({ outbox }: Work, entry: LogEntry): void {
  outbox.entries.push(entry);
  outbox.mustStore = true;
}

export function send({ outbox }: Work, message: Message, to?: Seat): void {
  outbox.effects.push({ type: 'send', message, to });
}

export function withSeat<T>(list: BySeat<T>, seat: Seat, value: T): BySeat<T> {
  const next = [...list];
  while (next.length < seat) next.push(undefined);
  next[seat] = value;
  return next;
}
