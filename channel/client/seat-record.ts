import { bytesToHex } from 'viem';
import { channelId } from '../model/digests.ts';
import type { HeldSeat, TableRecord } from '../model/table-record.ts';
import type { Terms } from '../model/terms.ts';
import type { SeatRecord } from '../store/store.ts';
import { seatIn } from './summary-of.ts';

export function seatRecordOf(record: TableRecord, terms: Terms, held: HeldSeat): SeatRecord {
  const seat = seatIn(record, held);
  const id = `${bytesToHex(channelId(terms))}-${seat}`;
  return { version: 1, id, terms, seat, identity: held.identity, bot: held.bot, created: record.created };
}
