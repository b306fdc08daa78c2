// A payment can outlast the page that asked for it, in a wallet's prompt or a node's pool. Its account's key must too.
import { hasCode } from '../../model/chain-error.ts';
import { ClientError } from '../../model/client-error.ts';
import { amend, type NextLife } from './draft.ts';
import { recordOf } from './phases.ts';

const LONGEST_ARRIVAL_MS = 24 * 3600 * 1000;
const LOOK_AGAIN_MS = 60_000;

const unansweredOf = ({ phase }: NextLife): readonly number[] => recordOf(phase)?.unanswered ?? [];

export function askPurse(next: NextLife): void {
  amend(next, { unanswered: [...unansweredOf(next).slice(-1), next.now] });
}

/** Without an `error`, the purse has paid. */
export function hearPurse(next: NextLife, error?: ClientError): void {
  const isAnswered = !error || (error.code === 'funds' && !hasCode(error.cause, 'stuck'));
  if (isAnswered) amend(next, { unanswered: unansweredOf(next).slice(0, -1) });
}

/** After a sweep of a table that is being given up: whether it must be swept again later. */
export function awaitLatePayment(next: NextLife): boolean {
  if (!unansweredOf(next).some((asked) => next.now < asked + LONGEST_ARRIVAL_MS)) return false;
  const error = new ClientError(
    'funds',
    'A payment to this table may still be on its way. The table stays for a day, and sends back whatever arrives.',
  );
  next.jobs = { ...next.jobs, sweep: { error, retryAt: next.now + LOOK_AGAIN_MS } };
  return true;
}
