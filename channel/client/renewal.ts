import { earlierEdition } from '../model/edition.ts';
import type { Proposal } from '../model/proposal.ts';
import type { TableRecord } from '../model/table-record.ts';
import type { Platform, Venue } from '../table/platform.ts';
import { proposalOf } from './new-table.ts';

/** Guests join only under the newest edition. A table that none has joined takes that, and so keeps its link. */
async function renewedProposal(
  platform: Platform,
  { proposal, lobby, start }: TableRecord,
): Promise<Proposal | undefined> {
  const isUnanswered = lobby && !start && lobby.seats.every((occupant) => occupant?.kind !== 'guest');
  if (!isUnanswered || !earlierEdition(platform.manifest, proposal)) return undefined;
  const seats = lobby.seats.map((occupant) => (occupant ? 'me' : 'open'));
  const plan = { ...proposal, windows: proposal, seats } as const;
  // If the newest edition lacks one of its options, the table stays as it is, and a guest is told why.
  return proposalOf(platform, plan, proposal.chainId).catch(() => undefined);
}

/** What a stored game's record must become after an upgrade, or a move of its server. Undefined if it can stay. */
export async function renewedRecord(
  platform: Platform,
  record: TableRecord,
  { server }: Venue,
): Promise<TableRecord | undefined> {
  if (server?.url !== record.server?.url) return { ...record, server };
  const proposal = await renewedProposal(platform, record);
  // The host's contribution was to the earlier edition's keys.
  const lobby = record.lobby && { ...record.lobby, contributors: undefined };
  return proposal && { ...record, proposal, lobby, keys: undefined };
}
