// Going on against seats that keep a table waiting: by a dispute where there is a stake, and by putting them out where not.

import { countSeats, NOBODY } from '../../../src/index.ts';
import type { ClientError } from '../../model/client-error.ts';
import { seatsHeld } from '../../model/table-record.ts';
import { misuse, type NextLife } from './draft.ts';
import type { InPlay } from './life.ts';
import { claimantsOf, leadOf, putsOut } from './phases.ts';
import { lateSeats } from './play-standing.ts';
import { standingOf } from './standing.ts';

/** Every seat that remains must wish it, bots and those that have resigned too. */
function putOut(next: NextLife, play: InPlay): void {
  const seats = lateSeats(next, play);
  for (const { seat, canPutOut } of play.views)
    if (canPutOut && seats !== NOBODY) next.effects.push({ type: 'put-out', seat, seats });
}

export function claim(next: NextLife, play: InPlay): ClientError | undefined {
  const { actions, deadline } = standingOf(next);
  if (!actions.includes('claim'))
    return misuse(
      deadline?.brings === 'claim'
        ? 'A game can be claimed once the time of the seat that it waits for has run out.'
        : 'Nobody keeps you waiting, so there is nothing to claim.',
    );
  const claimant = claimantsOf(play).find(({ canClaim }) => canClaim);
  if (putsOut(play.record)) putOut(next, play);
  else if (claimant) next.effects.push({ type: 'claim', seat: claimant.seat });
  return undefined;
}

/** With three or four seats, those who stay would all have to press the same button, so with a stake it presses itself. */
function isDisputeDue(next: NextLife, { record, views }: InPlay): boolean {
  if (record.proposal.stake === 0n) return false;
  if (!next.isAttended || !next.isConnected || !views.some(({ routes }) => routes.includes('gone')))
    return false;
  const { actions, deadline, away, names, out, mine } = standingOf(next);
  const isCrowded = names.length - countSeats(out) > 2;
  return (
    isCrowded &&
    mine.length > 0 &&
    actions.includes('claim') &&
    ((deadline?.seats ?? NOBODY) & away) !== NOBODY
  );
}

/** Where no person here is left to ask, the client goes along with the others, or by its bots' patience. */
function isPutOutDue({ now, botPatience = Infinity }: NextLife, play: InPlay): boolean {
  const people = seatsHeld(play.record);
  const claimants = claimantsOf(play);
  if (!putsOut(play.record) || claimants.some(({ seat }) => people.includes(seat))) return false;
  return (
    leadOf(play).wishers !== NOBODY || (claimants.length > 0 && now >= play.clock.since + 1000 * botPatience)
  );
}

export function claimIfDue(next: NextLife, play: InPlay): void {
  if (isDisputeDue(next, play)) claim(next, play);
  else if (isPutOutDue(next, play)) putOut(next, play);
}
