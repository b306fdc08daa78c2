import type { BotLevel } from '../../src/index.ts';
import type { Terms } from './terms.ts';

/** The part of the terms that a guest sees before accepting. Its keys are always the build's. */
export type Proposal = Omit<Terms, 'deltas' | 'nonce' | 'fundingDeadline' | 'seats'>;

/** A seat as everyone in the lobby sees it. */
export interface LobbySeat {
  /** A bot runs in the host's client. */
  readonly kind: 'open' | 'host' | 'guest' | 'bot';
  /** Empty while the seat is open. */
  readonly name: string;
  readonly level?: BotLevel;
  readonly online: boolean;
  /** At a table with keys of its own: the host has taken the contribution of this seat's client. */
  readonly hasContributed?: boolean;
}

/** Seconds. */
export const WINDOWS = {
  live: { refuteWindow: 300, moveWindow: 300 },
  correspondence: { refuteWindow: 3 * 86_400, moveWindow: 3 * 86_400 },
} as const;

export type Windows = Pick<Terms, 'refuteWindow' | 'moveWindow'>;
