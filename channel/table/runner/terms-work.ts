// The lobby's slow work: whatever about the terms needs the game's code, a key or the chain.
import { randomBytes } from '@noble/hashes/utils.js';
import { bytesToHex, type Hex } from 'viem';
import { deltasOf } from '../../../src/proving/table-keys/key-chain.ts';
import { ClientError } from '../../model/client-error.ts';
import { keyHashesOf, manifestFor, verifyingKeysFor } from '../../model/edition.ts';
import { cleanName } from '../../model/names.ts';
import type { Proposal } from '../../model/proposal.ts';
import { SECRET_BYTES } from '../../model/share-link.ts';
import type { Lobby, Start, TableRecord } from '../../model/table-record.ts';
import type { Terms } from '../../model/terms.ts';
import { difference, editionRefusal, proposalFault, refusal } from '../life/checks.ts';
import { deadlineFault, fundingSeconds } from '../life/funding-time.ts';
import { areHoldersProved, heldByDigest } from '../life/holders.ts';
import type { Job } from '../life/life.ts';
import type { Ledger, Platform, Venue } from '../platform.ts';
import { ledgerFor } from './ledger.ts';

const checkedDeployments = new WeakMap<Ledger, Promise<void>>();

/** A ledger serves one table, so one check of its contracts is enough. */
function checkDeployment({ manifest }: Platform, ledger: Ledger, proposal: Proposal): Promise<void> {
  const checked =
    checkedDeployments.get(ledger) ??
    ledger.chain.checkDeployment(manifestFor(manifest, proposal), proposal.game, proposal.chainId);
  checkedDeployments.set(ledger, checked);
  checked.catch(() => checkedDeployments.delete(ledger));
  return checked;
}

export async function vetProposal(
  platform: Platform,
  venue: Venue,
  proposal: Proposal,
  seats: number,
): Promise<void> {
  const { game } = await platform.loadKit(proposal.game).catch((error) => {
    if (error instanceof ClientError && error.code === 'unreachable') throw error;
    throw refusal(`The table plays "${cleanName(proposal.game)}", which this build lacks or could not load.`);
  });
  const otherEdition = editionRefusal(platform.manifest, proposal);
  if (otherEdition) throw otherEdition;
  const chainId = venue.ledger?.access.id ?? 0;
  const fault = proposalFault(proposal, seats, { game, manifest: platform.manifest, chainId });
  if (fault) throw refusal(fault);
  const ledger = ledgerFor(venue, proposal);
  // Only to save time while the player reads. A failure comes up again in `checkStart`.
  if (ledger) void checkDeployment(platform, ledger, proposal);
}

function keyHashesFor({ manifest }: Platform, proposal: Proposal, deltas?: readonly Hex[]): readonly Hex[] {
  return deltas ? keyHashesOf(verifyingKeysFor(manifest, proposal), deltas) : proposal.keyHashes;
}

export async function checkStart(
  platform: Platform,
  venue: Venue,
  { start, proposal, hostKey }: Extract<Job, { job: 'check' }>,
): Promise<void> {
  const { terms } = start;
  if (difference({ keyHashes: keyHashesFor(platform, proposal, terms.deltas) }, terms))
    throw refusal('The terms name other verifying keys than those that you have checked.');
  if (!(await areHoldersProved(start, hostKey, platform.ed25519)))
    throw refusal('The host claims to speak for a seat that is not its own.');
  const ledger = ledgerFor(venue, terms);
  if (!ledger) return;
  await checkDeployment(platform, ledger, terms);
  const fault = terms.stake > 0n && deadlineFault(terms, await ledger.chain.now());
  if (fault) throw refusal(fault);
}

export async function draftStart(
  platform: Platform,
  venue: Venue,
  record: TableRecord & { lobby: Lobby },
): Promise<Start> {
  const { proposal, lobby, held, keys } = record;
  const deltas = keys && deltasOf(keys);
  const ledger = ledgerFor(venue, proposal);
  const terms: Terms = {
    ...proposal,
    ...(deltas && { deltas, keyHashes: keyHashesFor(platform, proposal, deltas) }),
    nonce: bytesToHex(randomBytes(32)),
    fundingDeadline: ledger ? (await ledger.chain.now()) + fundingSeconds(proposal).offered : 0,
    seats: lobby.seats.flatMap((occupant) => occupant?.entry ?? []),
  };
  const [first, ...others] = held;
  const vouch = async (key: Hex): Promise<Uint8Array | undefined> => {
    const other = others.find(({ entry }) => entry.key === key);
    return (
      other && (await platform.ed25519.signer(other.identity.key)).sign(heldByDigest(terms, first.entry.key))
    );
  };
  const heldByHost = await Promise.all(terms.seats.map(({ key }) => vouch(key)));
  return { terms, heldByHost, watchSalt: randomBytes(SECRET_BYTES) };
}
