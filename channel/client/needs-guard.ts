import { isRelayed, lingeringMs, type TableRecord } from '../model/table-record.ts';

/** Whether anything can happen to this table while nobody looks at it. After the game, that is a rematch. */
export function needsGuard(record: TableRecord, now = Date.now()): boolean {
  const { away, swept, proposal, finishedAt = -Infinity, rematch } = record;
  const isByLink = isRelayed(record);
  if (away) return false;
  if (!swept) return proposal.chainId !== 0 || isByLink;
  return (
    isByLink &&
    !rematch?.next &&
    now < Math.max(finishedAt, rematch?.askedAt ?? -Infinity) + lingeringMs(record)
  );
}
