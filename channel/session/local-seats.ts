import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { type Game, type Options, resolveOptions } from '../../src/index.ts';
import { channelId } from '../model/digests.ts';
import type { Ed25519 } from '../model/signing/ed25519.ts';
import { createIdentity, publicIdentity } from '../model/signing/identity.ts';
import type { SeatTerms, Terms } from '../model/terms.ts';
import type { SeatRecord } from '../store/store.ts';

const NO_ADDRESS = `0x${'0'.repeat(40)}` as const;

export interface LocalPlan {
  readonly game: Game;
  readonly seats: number;
  readonly options?: Options;
  /** What differs from a game with no chain. */
  readonly terms?: Partial<Omit<Terms, 'seats'>>;
  readonly payouts?: readonly SeatTerms['payout'][];
}

/** Fresh keys and terms for a game whose seats are all in this process, with no lobby. */
export async function localSeats(ed25519: Ed25519, plan: LocalPlan): Promise<SeatRecord[]> {
  const identities = Array.from({ length: plan.seats }, createIdentity);
  const publics = await Promise.all(identities.map((identity) => publicIdentity(ed25519, identity)));
  const terms: Terms = {
    version: 1,
    game: plan.game.name,
    options: resolveOptions(plan.game.options, plan.options),
    chainId: 0,
    adjudicator: NO_ADDRESS,
    referee: NO_ADDRESS,
    keyHashes: [],
    nonce: `0x${bytesToHex(randomBytes(32))}`,
    fundingDeadline: 0,
    refuteWindow: 0,
    moveWindow: 0,
    stake: 0n,
    ...plan.terms,
    seats: publics.map(({ key, account }, seat) => ({
      name: `Seat ${seat}`,
      key,
      account,
      payout: plan.payouts?.[seat] ?? account,
    })),
  };
  const channel = bytesToHex(channelId(terms));
  return identities.map((identity, seat) => ({
    version: 1,
    id: `${channel}-${seat}`,
    terms,
    seat,
    identity,
    created: Date.now(),
  }));
}
