// A table's own keys. The host contributes first, and hands the chain to its guests, who each hand it back one longer.
import type { Hex } from 'viem';
import type { KeyFault } from '../../../src/proving/table-keys/ceremony.ts';
import { deltasOf, hashOf, type KeyChain, startsWith } from '../../../src/proving/table-keys/key-chain.ts';
import type { Proposal } from '../../model/proposal.ts';
import type { TableRecord } from '../../model/table-record.ts';
import type { Terms } from '../../model/terms.ts';
import type { KeysJob, Life, LifePhase } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { isStarted, othersOf, ownKeyOf, recordOf } from './phases.ts';

export const FAULT_WORDS: Record<KeyFault, string> = {
  malformed: 'are malformed',
  infinity: 'have a delta at infinity',
  unproved: 'do not follow from every earlier contribution',
  bent: 'do not match their contributions',
};

export function hasStakedSecrets({ stake, keyHashes }: Proposal): boolean {
  return stake > 0n && keyHashes.length > 0;
}

/** Whoever made the build's keys could forge a hidden move, which matters once money is at stake against others. */
export function needsOwnKeys({ meeting, proposal }: Pick<TableRecord, 'meeting' | 'proposal'>): boolean {
  return meeting !== undefined && hasStakedSecrets(proposal);
}

/** A contribution's challenge covers all before it, so the last one names a chain. */
export function keyChainId({ contributions }: KeyChain): Hex {
  return hashOf(contributions.at(-1) ?? new Uint8Array());
}

export function isChainOf({ deltas }: Pick<Terms, 'deltas'>, chain?: KeyChain): boolean {
  return `${chain ? deltasOf(chain) : []}` === `${deltas ?? []}`;
}

export function keysMessage(chain: KeyChain): LobbyMessage {
  return { type: 'keys', contributions: [...chain.contributions], queries: chain.queries };
}

/** Whether the host's chain has a contribution from every client with a seat, or the table needs none. */
export function areKeysMade(record: TableRecord): boolean {
  const contributors = record.lobby?.contributors ?? [];
  return (
    !needsOwnKeys(record) ||
    [ownKeyOf(record), ...othersOf(record)].every((key) => contributors.includes(key))
  );
}

/** Whether a guest's chain holds one of its own contributions. */
export function holdsOwn({ guest }: TableRecord, { contributions }: KeyChain): boolean {
  return contributions.some((contribution) => guest?.contributed?.includes(hashOf(contribution)));
}

/** Whether a guest's chain ends in its own contribution, which the host may therefore lack. */
export function endsInOwn({ guest, keys }: TableRecord): boolean {
  return keys !== undefined && (guest?.contributed?.includes(keyChainId(keys)) ?? false);
}

/** A guest is never believed about the earlier contributions: its offer must repeat the host's. */
export function extendsByOne(offer: KeyChain, held: KeyChain): boolean {
  return (
    offer.contributions.length === held.contributions.length + 1 &&
    startsWith(offer.contributions, held.contributions)
  );
}

export function keysJob(phase: LifePhase): KeysJob | undefined {
  const record = recordOf(phase);
  if (!record || !needsOwnKeys(record)) return undefined;
  const { proposal } = record;
  if (phase.name === 'hosting' && !record.keys) return { job: 'keys', proposal, adds: true };
  const offer = 'offer' in phase ? phase.offer : undefined;
  const adds =
    phase.name === 'seated' && !phase.early && offer !== undefined && !holdsOwn(record, offer.chain);
  return offer && { job: 'keys', proposal, offer, adds };
}

/** Whether the host must still hand its chain on: until every seat has signed the terms that name it. */
export function isSharingKeys({ phase }: Life): boolean {
  if ('views' in phase) return phase.views.some((view) => view.phase === 'opening');
  if (!isStarted(phase)) return phase.name === 'hosting';
  return ['seating', 'starting', 'opening'].includes(phase.remembered?.stage ?? 'starting');
}
