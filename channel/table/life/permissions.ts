// Whether a table may be given up. The standing offers, and the table does, exactly what this allows.
import { ClientError } from '../../model/client-error.ts';
import type { SeatView } from '../../session/view.ts';
import type { LifePhase } from './life.ts';
import { recordOf } from './phases.ts';

/** Whether no seat held here has deposited or ever will. A seat deposits only on a co-signed opening. */
export function isUncommitted(phase: LifePhase): boolean {
  if ('views' in phase) return phase.views.every((view) => view.phase === 'opening');
  return !recordOf(phase)?.funded;
}

/** Why the table can't be left. Deleting also gives up a game that has begun, if it holds no money of one's own. */
export function whyNotLeave(phase: LifePhase, isDeleting: boolean): ClientError | undefined {
  const record = recordOf(phase);
  if (!record && isDeleting)
    return new ClientError('usage', 'You have no seat here, so there is nothing to delete.');
  if (!record || record.calledOff || isUncommitted(phase)) return undefined;
  if (!isDeleting) return new ClientError('usage', 'The game has begun. Resign, or offer to abort it.');
  const views = 'views' in phase ? phase.views : [];
  const hasNothingToWin = ({ isWrittenOff, resigning, phase }: SeatView): boolean =>
    record.proposal.stake > 0n ? isWrittenOff : resigning || phase === 'out';
  if (record.swept || (views.length > 0 && views.every(hasNothingToWin))) return undefined;
  if (record.proposal.stake > 0n)
    return new ClientError('usage', 'This game still holds your stake. Finish or resign it first.');
  return views.some(({ dispute }) => dispute)
    ? new ClientError(
        'funds',
        'The chain still holds this game, and its account needs its gas. Finish the game first.',
      )
    : undefined;
}
