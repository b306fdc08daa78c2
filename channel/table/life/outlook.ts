import { bytesToHex, type Hex } from 'viem';
import type { Seat } from '../../../src/index.ts';
import type { ClientError } from '../../model/client-error.ts';
import { channelId } from '../../model/digests.ts';
import type { LobbySeat, Proposal } from '../../model/proposal.ts';
import { formatLink } from '../../model/share-link.ts';
import type { Standing } from '../../model/standing.ts';
import type { GameStatus } from '../../model/summary.ts';
import type { Terms } from '../../model/terms.ts';
import type { Life, LifePhase } from './life.ts';
import { recordOf, seatsOf, troubleOf } from './phases.ts';
import { standingOf } from './standing.ts';
import { statusOf } from './summary.ts';

/**
 * - `searching`: the link is open, and the host has not answered yet.
 * - `invited`: the proposal is here; `accept` or `leave`.
 * - `waiting`: this client has a seat, and others are still open.
 * - `starting`: checking the terms, loading the prover and funding the account.
 * - `playing`: `sessions` are open. Their views tell the rest, to the game's end and after it.
 * - `stopped`: see `error`. With the code `elsewhere`, `client.reopen(id, { takeOver: true })` gets it back.
 */
export type TablePhase = 'searching' | 'invited' | 'waiting' | 'starting' | 'playing' | 'stopped';

/** A table's life as its users see it. */
export interface Outlook {
  readonly phase: TablePhase;
  readonly role: 'host' | 'guest';
  /** As in the list of games. */
  readonly status: GameStatus;
  /** The share link. None for a local or pasted game. */
  readonly link?: string;
  /** Known from `invited` on. */
  readonly proposal?: Proposal;
  readonly seats: readonly LobbySeat[];
  /** The seats that people play at this client. */
  readonly mine: readonly Seat[];
  /** From `starting` on. */
  readonly terms?: Terms;
  readonly channelId?: Hex;
  /** Whose move it is, what is firm, the next deadline, the money, and what can be done. */
  readonly standing: Standing;
  /** Whether the relay, or the pasted connection, is up. Always true for a local game. */
  readonly connected: boolean;
  /** Why the table has stopped. In another phase: what holds it up, until `retry` or a later attempt works. */
  readonly error?: ClientError;
}

const PHASES: Record<LifePhase['name'], TablePhase> = {
  searching: 'searching',
  vetting: 'searching',
  invited: 'invited',
  seated: 'waiting',
  hosting: 'waiting',
  checking: 'starting',
  loading: 'starting',
  funding: 'starting',
  joining: 'starting',
  playing: 'playing',
  sweeping: 'playing',
  over: 'playing',
  halting: 'starting',
  leaving: 'starting',
  stopped: 'stopped',
};

function linkOf(phase: LifePhase): string | undefined {
  const record = recordOf(phase);
  const { secret, pasted, server } =
    'visit' in phase ? phase.visit : { ...record?.meeting, server: record?.server };
  return secret && !pasted ? formatLink({ kind: 'play', secret, server: server?.url }) : undefined;
}

/** `before` is the same table's last outlook, from which all that never changes is kept. */
export function outlookOf(life: Life, before?: Outlook): Outlook {
  const { phase } = life;
  const record = recordOf(phase);
  const terms = record?.start?.terms;
  const standing = standingOf(life);
  const isShown = phase.name !== 'vetting' && phase.name !== 'stopped';
  return {
    phase: PHASES[phase.name],
    role: record?.lobby ? 'host' : 'guest',
    status: record ? statusOf(record) : 'waiting',
    link: before ? before.link : linkOf(phase),
    proposal: phase.name === 'invited' ? phase.proposal : (record?.proposal ?? before?.proposal),
    seats: isShown ? seatsOf(life) : (before?.seats ?? []),
    mine: standing.mine,
    terms,
    channelId: before?.channelId ?? (terms && bytesToHex(channelId(terms))),
    standing,
    connected: life.isConnected && phase.name !== 'stopped',
    error: troubleOf(life),
  };
}
