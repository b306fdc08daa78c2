// Whether what the seats held here have signed has got to the others, and whether all of theirs has got here.

import { NOBODY, only, type SeatSet, union, without } from '../../../src/index.ts';
import { isLive } from '../../model/limits.ts';
import type { Delivery } from '../../model/standing.ts';
import { isRelayed } from '../../model/table-record.ts';
import type { MailRefusal } from '../../network/mail-protocol.ts';
import type { SeatView } from '../../session/view.ts';
import { keyChainId, keysJob, needsOwnKeys } from './keys.ts';
import { keysMail } from './keys-mail.ts';
import type { Dispatch, InPlay, Life } from './life.ts';

/** Longer than a seat that is here takes to acknowledge, or to be mailed instead. */
const USUAL_DELAY_MS = 15_000;
/** After this, neither a relay that does not answer nor a seat that keeps writing can hold a claim up. */
const MAIL_PATIENCE_MS = 10_000;

export function signingsOf(views: readonly Pick<SeatView, 'signings'>[]): number {
  return views.reduce((sum, { signings }) => sum + signings, 0);
}

/** The seats still playing at other clients that may lack something. */
export function unheardOf(views: readonly SeatView[]): SeatSet {
  const held = views.reduce((all, { seat, out }) => union(all, union(only(seat), out)), NOBODY);
  return without(
    views.reduce((all, { unheard }) => union(all, unheard), NOBODY),
    held,
  );
}

function nextDispatch({ mail, now }: Life, { views, dispatch }: InPlay): Dispatch {
  const signings = signingsOf(views);
  const delivery: Delivery =
    unheardOf(views) === NOBODY ? 'reached' : (mail.signings ?? -1) >= signings ? 'mailed' : 'unsent';
  if (signings !== dispatch.signings) return { signings, delivery, since: now };
  // After a reload, nothing says otherwise until the mail is read.
  if (dispatch.delivery === 'reached' || (delivery === 'unsent' && !mail.isRead)) return dispatch;
  // `since` stays, for mail that the relay has lost may have been gone all along.
  return delivery === dispatch.delivery ? dispatch : { ...dispatch, delivery };
}

/** The others' time counts from when they could have had what they must answer. */
export function followDelivery(life: Life, play: InPlay): Pick<InPlay, 'dispatch' | 'clock'> {
  const { clock, dispatch: before } = play;
  const dispatch = nextDispatch(life, play);
  const hasLeft = before.delivery === 'unsent' && dispatch.delivery !== 'unsent';
  const wasHeldUp = hasLeft && life.now > before.since + USUAL_DELAY_MS;
  return { dispatch, clock: wasHeldUp ? { ...clock, since: life.now } : clock };
}

function awaitsRelay({ now, connectedAt }: Life, { joinedAt }: InPlay): boolean {
  return now < Math.max(connectedAt, joinedAt) + MAIL_PATIENCE_MS;
}

/** Whether a move that waits at the relay may still be on its way here. */
export function isCatchingUp(life: Life, play: InPlay): boolean {
  const isUnread = !life.mail.isRead || play.views.some(({ hasUnreadMail }) => hasUnreadMail);
  return isRelayed(play.record) && isUnread && awaitsRelay(life, play);
}

/** Whether no move is on its way from the relay, or to it. */
export function isMailSettled(life: Life, play: InPlay): boolean {
  const isSending = isRelayed(play.record) && play.dispatch.delivery === 'unsent' && awaitsRelay(life, play);
  return !isSending && !isCatchingUp(life, play);
}

/** Whether this client's contribution is yet to be made or mailed, for others who come when it has gone. */
function areKeysUnsent(life: Life): boolean {
  const { phase, mail, peers } = life;
  if ((phase.name !== 'seated' && phase.name !== 'hosting') || isLive(phase.record.proposal)) return false;
  // Unread mail may hold a chain that this client must check, or add to.
  if (needsOwnKeys(phase.record) && !mail.isRead) return true;
  const { chain, isNeeded } = keysMail(life, (key) => !peers.includes(key)) ?? {};
  return (
    keysJob(phase) !== undefined ||
    (chain !== undefined && isNeeded === true && mail.keys !== keyChainId(chain))
  );
}

/** Where a host's invitation is, or a guest's wish for a seat. */
export function lobbyDelivery(life: Life): Delivery | undefined {
  const { phase, mail, peers } = life;
  if (areKeysUnsent(life)) return 'unsent';
  if (phase.name === 'seated' && phase.yours !== undefined) return 'reached';
  if (phase.name !== 'seated' && phase.name !== 'hosting') return undefined;
  const { meeting } = phase.record;
  if (!meeting || meeting.pasted) return undefined;
  if (mail.isAtDoor) return 'mailed';
  // A host that is here answers in a moment.
  return peers.includes(meeting.hostKey) ? undefined : 'unsent';
}

const REFUSALS: Partial<Record<MailRefusal, string>> = {
  'too-large': 'What waits to be sent is more than the server keeps for one game.',
  crowded: 'Too many have asked for a seat at this table.',
  quota: 'The server keeps no more mail from your address.',
  full: 'The server has no space left for mail.',
  foreign: 'The server keeps no mail for this table from another site’s page.',
};

export function mailTrouble({ mail: { refusal } }: Life): string | undefined {
  if (!refusal) return undefined;
  const cause = REFUSALS[refusal] ?? 'The server can’t keep mail just now.';
  return `${cause} Until it can, the game goes on only while you and the others are online together.`;
}
