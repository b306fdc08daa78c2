import type { TableRecord } from '../model/table-record.ts';

/** Whether anything can happen to this table while nobody looks at it. */
export function needsGuard({ away, swept, meeting, proposal }: TableRecord): boolean {
  return !away && !swept && (proposal.chainId !== 0 || (meeting !== undefined && !meeting.pasted));
}
