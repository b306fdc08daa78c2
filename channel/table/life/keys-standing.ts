import { seatsWith } from '../../../src/index.ts';
import type { KeyProgress } from '../../model/standing.ts';
import { keysJob, needsOwnKeys } from './keys.ts';
import type { Life } from './life.ts';
import { recordOf, seatsOf } from './phases.ts';

/** How far a table that has no final terms yet has got with its own keys. */
export function keyProgress(life: Life): KeyProgress | undefined {
  const { phase } = life;
  const record = recordOf(phase);
  if (!record || !needsOwnKeys(record)) return undefined;
  const job = keysJob(phase);
  const seats = seatsOf(life);
  const lacksChain = !record.keys || (phase.name === 'seated' && phase.early !== undefined);
  return {
    added: seatsWith(seats.map(({ hasContributed }) => hasContributed === true)),
    own: job ? (job.adds ? 'adding' : 'checking') : lacksChain ? 'awaiting' : 'added',
  };
}
