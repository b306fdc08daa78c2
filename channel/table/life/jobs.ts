// Which slow work a table calls for, and what follows from its end. It is worked out afresh after each event.
import type { ClientError, ClientErrorCode } from '../../model/client-error.ts';
import { DEVNET_ID } from '../../model/limits.ts';
import { markSwept, type NextLife, stop } from './draft.ts';
import { fundingSeconds } from './funding-time.ts';
import { guestKeysDone } from './guest-keys.ts';
import { fitsLobby, hasSamePlayers, isFull } from './host.ts';
import { hostKeysDone } from './host-keys.ts';
import { areKeysMade, keysJob } from './keys.ts';
import { callOff, halted, holdsMoney } from './leaving.ts';
import type { Done, Job, JobState, Life } from './life.ts';
import { askPurse, awaitLatePayment, hearPurse } from './payments.ts';
import { isStarted, recordOf } from './phases.ts';
import { begin, joined, yieldSeats } from './playing.ts';
import { changeRematch, rematchJob, repeatRematch } from './rematch.ts';

const UNREACHABLE_RETRY_MS = 3000;

/** Any other failure waits for `retry`. By the time that a payment is tried again, its table has expired instead. */
function retryMs({ phase }: Life, code: ClientErrorCode): number | undefined {
  const proposal = recordOf(phase)?.proposal;
  if (code === 'funds' && proposal) return 1000 * fundingSeconds(proposal).most;
  return code === 'unreachable' ? UNREACHABLE_RETRY_MS : undefined;
}

function dueJobs(life: Life): (Job | undefined | false)[] {
  const { phase, jobs, now } = life;
  // Money that is on its way to an account must land before the account is emptied.
  const isPaying = jobs.fund === 'running' || jobs.reserve === 'running';
  switch (phase.name) {
    case 'vetting':
      return [{ job: 'vet', proposal: phase.proposal, seats: phase.seats.length }];
    case 'seated':
      return [keysJob(phase)];
    case 'checking':
      return [{ job: 'check', start: phase.start, proposal: phase.proposal, hostKey: phase.meeting.hostKey }];
    case 'hosting':
      return [
        keysJob(phase),
        phase.mayStart && isFull(life) && areKeysMade(phase.record) && { job: 'draft', record: phase.record },
      ];
    // Nothing is paid until this client is able to play, and nothing is signed until it has paid.
    case 'loading':
      // In the background, a finished table only listens for a rematch.
      return [(life.isAttended || !phase.record.swept) && { job: 'load', record: phase.record }];
    case 'funding':
      return [{ job: 'fund', record: phase.record }];
    case 'joining':
      return [{ job: 'join', record: phase.record }];
    case 'playing':
      return [
        now >= (phase.reserveAt ?? Infinity) && { job: 'reserve', record: phase.record },
        rematchJob(life, phase),
      ];
    case 'sweeping':
      return [!isPaying && { job: 'sweep', record: phase.record }, rematchJob(life, phase)];
    case 'over':
      return [rematchJob(life, phase)];
    case 'halting':
      return [{ job: 'halt', record: phase.record }];
    case 'leaving': {
      const { record } = phase;
      const { start } = record;
      return [start && holdsMoney(record) && !isPaying && { job: 'sweep', record: { ...record, start } }];
    }
    default:
      return [];
  }
}

function runningJobs({ jobs }: Life): Record<string, JobState> {
  return Object.fromEntries(Object.entries(jobs).filter(([, state]) => state === 'running'));
}

/** Begins each job that is due, and forgets the failures of those that no longer are. */
export function beginJobs(next: NextLife): void {
  const jobs = runningJobs(next);
  for (const due of dueJobs(next)) {
    if (!due) continue;
    const state = next.jobs[due.job];
    const begins = !state || (state !== 'running' && next.now >= state.retryAt);
    if (begins) next.effects.push({ type: 'begin', ...due });
    if (begins && due.job === 'fund') askPurse(next);
    jobs[due.job] = begins ? 'running' : state;
  }
  next.jobs = jobs;
}

export function retryJobs(next: NextLife): void {
  next.jobs = runningJobs(next);
}

/** A job may end after the table has moved on, and then changes nothing. */
export function finishJob(next: NextLife, done: Done): void {
  if (done.job === 'fund') hearPurse(next);
  const { phase } = next;
  const { [done.job]: _, ...others } = next.jobs;
  next.jobs = others;
  if (done.job === 'vet' && phase.name === 'vetting') next.phase = { ...phase, name: 'invited' };
  else if (done.job === 'keys' && phase.name === 'hosting') hostKeysDone(next, phase, done);
  else if (done.job === 'keys' && phase.name === 'seated') guestKeysDone(next, phase, done);
  else if (done.job === 'draft' && phase.name === 'hosting') {
    if (fitsLobby(next, phase, done.start)) begin(next, phase.record, done.start);
    // The host's word to start holds for a guest who has only lost its connection.
    else if (!hasSamePlayers(phase, done.start))
      next.phase = { ...phase, mayStart: !phase.record.lobby.manualStart };
  } else if (done.job === 'check' && phase.name === 'checking')
    begin(next, { ...phase.record, guest: { ...phase.record.guest, seats: phase.seats } }, phase.start);
  else if (done.job === 'load' && phase.name === 'loading')
    next.phase = { ...phase, name: phase.record.funded ? 'joining' : 'funding' };
  else if (done.job === 'fund' && phase.name === 'funding')
    next.phase = { ...phase, name: 'joining', record: { ...phase.record, funded: true } };
  else if (done.job === 'join' && phase.name === 'joining') joined(next, phase, done.views);
  else if (done.job === 'reserve' && phase.name === 'playing')
    next.phase = { ...phase, reserveAt: undefined };
  else if (done.job === 'halt' && phase.name === 'halting') halted(next, { ...phase, views: done.views });
  else if (done.job === 'sweep') {
    if (phase.name === 'sweeping')
      next.phase = { ...phase, name: 'over', record: { ...phase.record, finishedAt: next.now } };
    if (phase.name !== 'leaving' || !awaitLatePayment(next)) markSwept(next);
  } else if (done.job === 'rematch' && isStarted(phase)) {
    changeRematch(next, { next: done.next });
    repeatRematch(next);
  }
}

export function failJob(next: NextLife, job: Job['job'], error: ClientError): void {
  if (job === 'fund') hearPurse(next, error);
  const { phase } = next;
  const { code } = error;
  const wait = retryMs(next, code);
  next.jobs = { ...next.jobs, [job]: { error, retryAt: next.now + (wait ?? Infinity) } };
  if (phase.name === 'leaving' && job === 'sweep') {
    const { stake, chainId } = phase.record.proposal;
    // Nothing is left on a wiped devnet, and a devnet's gas is not worth waiting for.
    if (code === 'wiped' || (code === 'unreachable' && stake === 0n && chainId === DEVNET_ID))
      markSwept(next);
  } else if (code === 'refused' && (phase.name === 'vetting' || phase.name === 'checking'))
    callOff(next, error);
  else if (code === 'moved' && job === 'join') yieldSeats(next, error);
  // Open sessions can still refute, so nothing but a lost lease stops them.
  else if (code === 'elsewhere' || (!wait && !('views' in phase) && phase.name !== 'leaving'))
    stop(next, error);
}
