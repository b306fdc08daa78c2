import type { Hex } from 'viem';
import { NOBODY } from '../../../src/index.ts';
import { ClientError } from '../../model/client-error.ts';
import type { Standing } from '../../model/standing.ts';
import type { TableRecord } from '../../model/table-record.ts';
import { claim } from './claims.ts';
import { misuse, type NextLife, stop } from './draft.ts';
import { accept, hearHost, turnedAway } from './guest.ts';
import { addBot, askToStart, free, hearGuest, showTable } from './host.ts';
import { dropKeysOfFormerGuests, showKeys } from './host-keys.ts';
import { beginJobs, failJob, finishJob, retryJobs } from './jobs.ts';
import { finishLeaving, leave, sayFarewell } from './leaving.ts';
import type { Life, LifePhase, Request, TableEffect, TableEvent, Visit } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { isStarted, recordOf, seatsOf } from './phases.ts';
import {
  continueGame,
  exportSeats,
  greet,
  hearOutcome,
  hearSeat,
  misbehave,
  seeViews,
  share,
  undo,
  yieldSeats,
} from './playing.ts';
import { askForRematch } from './rematch.ts';
import { keepTime } from './timekeeping.ts';

/** A link that was opened, or a stored table with its standing when it was last open. */
export type Origin =
  { readonly visit: Visit } | { readonly record: TableRecord; readonly remembered?: Standing };

function firstPhase(origin: Origin): LifePhase {
  if ('visit' in origin) return { name: 'searching', visit: origin.visit };
  const { record, remembered } = origin;
  const { calledOff, start, lobby, meeting, guest, proposal } = record;
  if (calledOff)
    return { name: 'leaving', record, reason: new ClientError(calledOff.code, calledOff.message) };
  if (start) return { name: 'loading', record: { ...record, start }, remembered };
  if (lobby) return { name: 'hosting', record: { ...record, lobby }, mayStart: !lobby.manualStart };
  if (meeting && guest) return { name: 'seated', record, meeting, proposal, seats: guest.seats };
  throw new ClientError('storage', 'This game is damaged: it has neither a host nor a seat. Delete it.');
}

/** Nothing happens until its first event. */
export function openLife(origin: Origin, now: number, isAttended: boolean, botPatience?: number): Life {
  const isLocal = 'record' in origin && !origin.record.meeting;
  return {
    phase: firstPhase(origin),
    jobs: {},
    now,
    openedAt: now,
    peers: [],
    isConnected: isLocal,
    connectedAt: now,
    mail: { isRead: false },
    isAttended,
    botPatience,
    covered: NOBODY,
  };
}

function hear(next: NextLife, message: LobbyMessage, from: Hex): void {
  const { phase } = next;
  if (phase.name === 'hosting') hearGuest(next, phase, message, from);
  else if (isStarted(phase)) hearSeat(next, phase, message, from);
  else if (phase.name !== 'leaving' && phase.name !== 'stopped') hearHost(next, phase, message, from);
}

function seePeers(
  next: NextLife,
  { peers, isConnected, arrived }: Extract<TableEvent, { type: 'peers' }>,
): void {
  const { phase } = next;
  if (isConnected && !next.isConnected) next.connectedAt = next.now;
  Object.assign(next, { peers, isConnected });
  if (!arrived) return;
  if (phase.name === 'hosting') showTable(next, [arrived]);
  else if (phase.name === 'leaving') sayFarewell(next, phase.record, [arrived]);
  else if (isStarted(phase)) greet(next, phase, arrived);
}

function serve(next: NextLife, request: Request): ClientError | undefined {
  const { phase } = next;
  const isPlaying = phase.name === 'playing' || phase.name === 'sweeping' || phase.name === 'over';
  switch (request.type) {
    case 'retry':
      return void retryJobs(next);
    case 'leave':
      return leave(next, new ClientError('cancelled', 'You have left this table.'));
    case 'delete':
      next.isAttended = true;
      return leave(next, new ClientError('missing', 'This game was deleted.'), true);
    case 'accept':
      return recordOf(phase)?.lobby
        ? misuse('The host has its seat already.')
        : accept(next, request.held, request.seat);
    case 'free':
    case 'add-bot':
    case 'start':
      if (phase.name !== 'hosting')
        return misuse(
          recordOf(phase)?.lobby
            ? 'The game has started, so its seats are fixed.'
            : 'Only the host can do that.',
        );
      if (request.type === 'free') return free(next, phase, request.seat);
      return request.type === 'add-bot'
        ? addBot(next, phase, request.seat, request.held)
        : askToStart(next, phase);
    case 'share':
    case 'rematch':
      if (isStarted(phase)) return (request.type === 'share' ? share : askForRematch)(next, phase);
  }
  if (!isPlaying) return misuse('The game has not started yet.');
  if (request.type === 'undo') return undo(next, phase, request.turn);
  if (request.type === 'misbehave') return misbehave(next, phase, request.seat);
  return request.type === 'claim' ? claim(next, phase) : exportSeats(next);
}

function handle(next: NextLife, event: TableEvent): ClientError | undefined {
  const { phase } = next;
  switch (event.type) {
    case 'tick':
      return undefined;
    case 'attended':
      // Whoever gave a table up has seen why.
      if (phase.name !== 'leaving' && phase.name !== 'halting') next.isAttended = event.isAttended;
      return undefined;
    case 'covered':
      next.covered = event.seats;
      return undefined;
    case 'peers':
      return void seePeers(next, event);
    case 'message':
      return void hear(next, event.message, event.from);
    case 'mail':
      next.mail = event.mail;
      return undefined;
    case 'turned-away':
      return void turnedAway(next, event.reason, event.from);
    case 'views':
      if ('views' in phase && phase.name !== 'halting') seeViews(next, phase, event.views);
      return undefined;
    case 'watched':
      return 'views' in phase && event.outcome ? void hearOutcome(next, phase, event.outcome) : undefined;
    case 'done':
      return void finishJob(next, event);
    case 'failed':
      return void failJob(next, event.job, event.error);
    case 'fault':
      // Open sessions can still refute, so a full disk does not stop them.
      if (event.error.code === 'moved') yieldSeats(next, event.error);
      else if (event.error.code === 'elsewhere' || !('views' in phase)) stop(next, event.error);
      else next.notice = event.error;
      return undefined;
    case 'stop':
      return void stop(next, event.error);
    default:
      return serve(next, event);
  }
}

/** Does all that the event has made due. */
function proceed(next: NextLife, before: Life, event: TableEvent): void {
  const hasOtherSeats = (): boolean => JSON.stringify(seatsOf(next)) !== JSON.stringify(seatsOf(before));
  if (next.phase.name === 'hosting') dropKeysOfFormerGuests(next, next.phase);
  if (next.phase.name === 'hosting' && hasOtherSeats()) showTable(next, next.peers);
  showKeys(next, before, event.type === 'peers' ? event.arrived : undefined);
  if (isStarted(next.phase)) continueGame(next, next.phase, event.type === 'tick');
  keepTime(next, before.now, event.type === 'tick');
  if (next.phase.name === 'leaving') finishLeaving(next, next.phase);
}

/**
 * A table's whole life: `(life, event) → (life, effects)`, with no I/O, clock or promise. `now` is when the event
 * happened. A refused request leaves the table as it was.
 */
export function transition(
  before: Life,
  event: TableEvent,
  now: number,
): { life: Life; effects: TableEffect[] } {
  const next: NextLife = { ...before, now, effects: [] };
  const error = before.phase.name === 'stopped' ? before.phase.error : handle(next, event);
  if (error) return { life: before, effects: [{ type: 'refused', error }] };
  // What has just failed would only fail again at once.
  if (event.type !== 'fault') proceed(next, before, event);
  beginJobs(next);
  const { effects, ...life } = next;
  const record = recordOf(life.phase);
  // Store before telling: after a crash this client must stand by what the others have heard.
  if (record && record !== recordOf(before.phase)) effects.unshift({ type: 'store', record });
  return { life, effects };
}
