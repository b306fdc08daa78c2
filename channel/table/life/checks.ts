// What a client checks before it accepts or signs. Each function is pure, and returns the first fault in words.

import * as v from 'valibot';
import { type Hex, hexToBytes, zeroAddress } from 'viem';
import { type Game, type Options, resolveOptions, type Seat } from '../../../src/index.ts';
import { isDevelopmentKey } from '../../../src/proving/prover.ts';
import { ClientError } from '../../model/client-error.ts';
import { type EditionName, earlierEdition, keyHashesOf, newestEdition } from '../../model/edition.ts';
import { DEVNET_ID, isLive, MAX_STAKE, MAX_WINDOW, MIN_WINDOW } from '../../model/limits.ts';
import type { Manifest } from '../../model/manifest.ts';
import { cleanName } from '../../model/names.ts';
import type { Proposal } from '../../model/proposal.ts';
import { isSoundKey } from '../../model/signing/ed25519.ts';
import type { SeatTerms, Terms } from '../../model/terms.ts';
import { termsSchema } from '../../model/terms-schema.ts';
import { CLOCK_LIMITS, timeControlSchema } from '../../model/time-control.ts';

export function refusal(fault: string): ClientError {
  return new ClientError('refused', `${fault} Nothing was signed or paid.`);
}

type Contracts = Pick<Proposal, 'adjudicator' | 'referee' | 'keyHashes'>;

const FIELD_NAMES: Record<keyof Proposal, string> = {
  version: 'version',
  game: 'game',
  options: 'options',
  chainId: 'chain',
  adjudicator: 'adjudicator',
  referee: 'referee',
  keyHashes: 'verifying keys',
  refuteWindow: 'refute window',
  moveWindow: 'move window',
  clock: 'clock',
  stake: 'stake',
};

/** Equal texts mean equal values. */
function canonical(value?: Proposal[keyof Proposal]): string {
  if (typeof value !== 'object' || Array.isArray(value)) return `${value}`.toLowerCase();
  return JSON.stringify(
    Object.entries(value as Options).sort(([first], [second]) => (first < second ? -1 : 1)),
  );
}

/** What this build puts in the terms of a game. */
export function contractsOf(manifest: Manifest, game: string, deltas?: Terms['deltas']): Contracts {
  const built = newestEdition(manifest, game);
  return {
    adjudicator: manifest.adjudicator.address,
    referee: built?.referee.address ?? zeroAddress,
    keyHashes: keyHashesOf(built?.keys ?? [], deltas),
  };
}

/** The name of the first of `expected`'s fields that differs. */
export function difference(expected: Partial<Proposal>, actual: Partial<Proposal>): string | undefined {
  const fields = Object.keys(FIELD_NAMES) as (keyof Proposal)[];
  // Where a proposal names no clock, it says that there is none.
  const isExpected = (name: keyof Proposal): boolean =>
    expected[name === 'clock' ? 'version' : name] !== undefined;
  const field = fields.find(
    (name) => isExpected(name) && canonical(expected[name]) !== canonical(actual[name]),
  );
  return field && FIELD_NAMES[field];
}

/** What the terms change in a proposal. Whether a table's own keys come from the proposal's, only the edition tells. */
export function changeIn(terms: Terms, proposal: Proposal): string | undefined {
  return difference(terms.deltas ? { ...proposal, keyHashes: undefined } : proposal, terms);
}

export function namesNewest(manifest: Manifest, terms: EditionName): boolean {
  const { referee, keyHashes } = contractsOf(manifest, terms.game, terms.deltas);
  return !difference({ referee, keyHashes }, terms);
}

/** A guest joins only under its newest edition: a host could pick an earlier one for a fault that is known by now. */
export function editionRefusal(manifest: Manifest, proposal: Proposal): ClientError | undefined {
  if (namesNewest(manifest, proposal)) return undefined;
  if (earlierEdition(manifest, proposal))
    return refusal(
      'The table was set under earlier rules. Ask the host to reload or update, and for a new link.',
    );
  return new ClientError(
    'version',
    'The table has rules that this version of Countersign lacks, most likely newer ones. Nothing was signed or paid. Reload the page, or update the package.',
  );
}

/** What a rematch changes. It takes the newest edition like any new game, and with it that edition's new options. */
export function rematchChange(before: Proposal, next: Proposal): string | undefined {
  const { referee, keyHashes, ...kept } = before;
  if (!difference({ referee, keyHashes }, next)) return difference(kept, next);
  const options = Object.entries(next.options).filter(([name]) => Object.hasOwn(before.options, name));
  return difference(kept, { ...next, options: Object.fromEntries(options) });
}

function rulesFault({ options }: Proposal, seats: number, game: Game): string | undefined {
  const { name, minSeats, maxSeats } = game;
  if (seats < minSeats || seats > maxSeats) {
    return `The table has ${seats} seats, and ${name} takes ${minSeats === maxSeats ? minSeats : `${minSeats} to ${maxSeats}`}.`;
  }
  try {
    if (canonical(resolveOptions(game.options, options)) !== canonical(options))
      return 'The options are incomplete.';
    game.setup(options, seats);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

function clockFault(proposal: Proposal): string | undefined {
  const { clock, chainId } = proposal;
  const { leastBase, mostBase, mostIncrement } = CLOCK_LIMITS;
  if (!clock) return undefined;
  if (chainId !== 0) return 'No chain can judge a clock, so a game with one has no stake and no chain.';
  if (!isLive(proposal)) return 'A game by correspondence has no clock.';
  return v.is(timeControlSchema, clock)
    ? undefined
    : `A clock has ${leastBase} to ${mostBase} whole seconds, and adds up to ${mostIncrement} a move.`;
}

/** Against another client, a window must outlast a busy chain and a player who looks away. */
const MIN_SHARED_WINDOW = 300;

/** `chainId` is the chain that this client can reach for the table, or 0. `isLocal`: it holds every seat. */
export function proposalFault(
  proposal: Proposal,
  seats: number,
  own: {
    readonly game: Game;
    readonly manifest: Manifest;
    readonly chainId: number;
    readonly isLocal?: boolean;
  },
): string | undefined {
  const { chainId, stake, refuteWindow, moveWindow } = proposal;
  const other = difference({ game: own.game.name, ...contractsOf(own.manifest, own.game.name) }, proposal);
  if (other) return `The table does not use this build's ${other}. Both sides need the newest version.`;
  if (chainId !== 0 && chainId !== own.chainId)
    return `The table is on chain ${chainId}, which this client has no trusted way to reach.`;
  if (stake < 0n || stake > MAX_STAKE) return 'The stake is out of range.';
  if (stake > 0n && chainId === 0) return 'A game with no chain can have no stake.';
  if (stake === 0n && chainId !== 0 && chainId !== DEVNET_ID)
    return `The table has no stake, and would still spend gas on chain ${chainId}.`;
  if (stake > 0n && !own.isLocal && newestEdition(own.manifest, own.game.name)?.keys.some(isDevelopmentKey))
    return `${own.game.name} has development keys, with which anyone can forge a hidden move, so it takes no stake by link. "countersign ceremony" makes real ones.`;
  const least = own.isLocal ? MIN_WINDOW : MIN_SHARED_WINDOW;
  for (const seconds of [refuteWindow, moveWindow]) {
    if (!Number.isInteger(seconds) || seconds < least) {
      return `A window of ${seconds} seconds is too short to answer a dispute in. The least is ${least}.`;
    }
    if (seconds > MAX_WINDOW)
      return `A window of ${seconds} seconds would lock the game too long. The most is ${MAX_WINDOW}.`;
  }
  return clockFault(proposal) ?? rulesFault(proposal, seats, own.game);
}

/** What a guest agreed to. */
export interface Acceptance {
  readonly proposal: Proposal;
  readonly seats: number;
  readonly entry: SeatTerms;
  readonly seat?: Seat;
  readonly hostKey: Hex;
}

function seatsFault({ seats }: Terms, accepted: Acceptance): string | undefined {
  if (seats.length !== accepted.seats) return 'The terms have another number of seats than the one accepted.';
  const seat = seats.findIndex(({ key }) => key === accepted.entry.key);
  if (seat < 0) return 'The terms have no seat with your key.';
  if (seat !== (accepted.seat ?? seat)) return 'The terms give you another seat than the one accepted.';
  const changed = (['name', 'account', 'payout'] as const).find(
    (field) => seats[seat][field] !== accepted.entry[field],
  );
  if (changed) return `The terms change your ${changed}.`;
  if (!seats.some(({ key }) => key === accepted.hostKey))
    return "The terms have no seat with the host's key.";
  if (seats.some(({ name }) => name !== cleanName(name))) return 'The terms hold a name that does not print.';
  const weak = seats.findIndex(({ key }) => key !== key.toLowerCase() || !isSoundKey(hexToBytes(key)));
  if (weak >= 0) return `The key of seat ${weak} is not a sound ed25519 key.`;
  return seats.some(({ account }) => BigInt(account) === 0n)
    ? 'A seat has the zero address as its account.'
    : undefined;
}

/** The terms, if they are well formed and are what was accepted. */
export function checkedTerms(offered: unknown, accepted: Acceptance): Terms | string {
  const parsed = v.safeParse(termsSchema, offered, { abortEarly: true, message: 'The terms are malformed.' });
  if (!parsed.success) return parsed.issues[0].message;
  const changed = changeIn(parsed.output, accepted.proposal);
  if (changed) return `The terms change the ${changed} that you accepted.`;
  return seatsFault(parsed.output, accepted) ?? parsed.output;
}
