// What a seat leaves for one that is away. A letter replaces the last, so it holds all that its reader may lack.
import { has, NOBODY, type Seat, type SeatSet, seatsWith } from '../../src/index.ts';
import { ownWish } from './absence.ts';
import { type Holdings, holdingsOf, lackedBy, lackedOfStep } from './catch-up.ts';
import type { Channel } from './channel.ts';
import type { Message } from './messages.ts';
import { ownOffer } from './offers.ts';

const NOTHING = { inputs: NOBODY, signatures: NOBODY, leaves: NOBODY, results: NOBODY, resumes: NOBODY };

/** What a seat lacks that has said no more than this. One that still signs is at most a state behind. */
function mayLack(channel: Channel, reader: Seat, heard?: Holdings): Message[] {
  const { firm, closing, leaves, excused } = channel.saved;
  if (closing) return [];
  const { epoch = 0, turn = -1 } = firm ?? {};
  const isLevel = heard?.epoch === epoch && heard.turn >= turn;
  const status: Holdings = isLevel
    ? heard
    : {
        type: 'status',
        epoch,
        turn,
        ...NOTHING,
        round: 0,
        leaves: heard?.leaves ?? NOBODY,
        absent: heard?.absent,
      };
  const behind = isLevel ? [] : lackedOfStep(channel, { ...status, turn: turn - 1 });
  const hasLeft = leaves[reader] !== undefined || has(excused, reader);
  return [...behind, ...lackedBy(channel, status)].filter((message) =>
    'seat' in message ? message.seat !== reader && (!hasLeft || message.type === 'result') : true,
  );
}

/** The seats that are not known to hold all that they need of this one. */
export function unheardSeats(channel: Channel): SeatSet {
  const { match, heard, seat } = channel;
  return seatsWith(
    match.terms.seats.map((_, other) => other !== seat && mayLack(channel, other, heard[other]).length > 0),
  );
}

/** How many of this seat's own notes the reader is known to hold. */
export function notesHeldBy({ heard, seat }: Channel, reader: Seat): number {
  return heard[reader]?.notes?.[seat] ?? 0;
}

/** Whether a reader that is away would miss something that a status carries, or an offer. */
export function hasNewsFor(channel: Channel, reader: Seat): boolean {
  const { saved, heard } = channel;
  const { declines, ending, round } = holdingsOf(channel);
  // The reader may have signed a put-out on the strength of this seat's wish.
  if (declines && saved.wish && saved.wish.epoch === saved.firm?.epoch && !heard[reader]?.declines)
    return true;
  if (saved.closing) return false;
  if (ending) return !heard[reader]?.ending;
  const isDeclined = round > (heard[reader]?.round ?? 0);
  return isDeclined || saved.resigning || ownOffer(channel) !== undefined || ownWish(channel) !== NOBODY;
}

/** To be handled in order. Notes are not in it, since they are in the log. */
export function letterTo(channel: Channel, reader: Seat): Message[] {
  const offer = ownOffer(channel);
  // A status acknowledges only what is stored.
  const unstored = channel.isUnstored && { inputs: NOBODY, signatures: NOBODY, resumes: NOBODY };
  // The offer follows the steps, which would otherwise make it lapse.
  return [...mayLack(channel, reader), ...(offer ? [offer] : []), { ...holdingsOf(channel), ...unstored }];
}
