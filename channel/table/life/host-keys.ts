// The host's part in a table's own keys.
import type { Hex } from 'viem';
import type { KeyFault } from '../../../src/proving/table-keys/ceremony.ts';
import type { KeyChain } from '../../../src/proving/table-keys/key-chain.ts';
import { amend, type NextLife, tell } from './draft.ts';
import { areKeysMade, extendsByOne, FAULT_WORDS, isSharingKeys, keysMessage } from './keys.ts';
import type { KeysDone, Life, PhaseNamed } from './life.ts';
import { othersOf, ownKeyOf, recordOf } from './phases.ts';
import { freeSeat, seatOf } from './seating.ts';

type Hosting = PhaseNamed<'hosting'>;

/** Who needs the chain and is here: the guest whose turn it is to add to it, or every guest once it is whole. */
function readersOf(life: Life): Hex[] {
  const record = recordOf(life.phase);
  if (!record?.lobby || !record.keys || !isSharingKeys(life)) return [];
  const { seats, contributors = [] } = record.lobby;
  const here = othersOf(record).filter((key) => life.peers.includes(key));
  if (seats.every(Boolean) && areKeysMade(record)) return here;
  return here.filter((key) => !contributors.includes(key)).slice(0, 1);
}

/** Hands the chain to each who needs it, and either did not need this one `before`, or may have missed it. */
export function showKeys(next: NextLife, before: Life, arrived?: Hex): void {
  const { keys, lobby } = recordOf(next.phase) ?? {};
  if (!keys || !lobby) return;
  const served = keys === recordOf(before.phase)?.keys ? readersOf(before) : [lobby.contributors?.at(-1)];
  const readers = readersOf(next).filter((key) => key === arrived || !served.includes(key));
  tell(next, keysMessage(keys), readers);
}

function refuse(next: NextLife, { record: { lobby } }: Hosting, from: Hex, fault: KeyFault): void {
  const seat = seatOf(lobby, from);
  if (seat === undefined) return;
  const name = lobby.seats[seat]?.entry.name || 'A guest';
  const keyTrouble = `${name} sent keys that ${FAULT_WORDS[fault]}, so that seat is open again. Nothing was signed or paid.`;
  amend(next, { lobby: { ...freeSeat(lobby, seat), keyTrouble } });
  tell(next, { type: 'dismissed', reason: 'removed' }, [from]);
}

/** By mail, two guests may add to one chain. The first is taken, and the other adds again to the result. */
export function hearOffer(next: NextLife, phase: Hosting, chain: KeyChain, from: Hex): void {
  const { record } = phase;
  const { keys, lobby } = record;
  if (!keys || !othersOf(record).includes(from) || lobby.contributors?.includes(from)) return;
  // Even an offer that has been overtaken has the host's contribution, and one more.
  if (chain.contributions.length < 2) refuse(next, phase, from, 'unproved');
  else if (!phase.offer && extendsByOne(chain, keys)) next.phase = { ...phase, offer: { chain, from } };
}

export function hostKeysDone(next: NextLife, phase: Hosting, { offer, result }: KeysDone): void {
  if (offer !== phase.offer) return;
  const { record } = phase;
  const { lobby } = record;
  next.phase = { ...phase, offer: undefined };
  const from = offer?.from ?? ownKeyOf(record);
  if (typeof result === 'string') refuse(next, phase, from, result);
  else {
    const contributors = [...(lobby.contributors ?? []), from];
    amend(next, { version: 2, keys: result, lobby: { ...lobby, contributors } });
  }
}

/** A chain starts again when one of its contributors loses its seat, so that guests who come and go can't grow it. */
export function dropKeysOfFormerGuests(next: NextLife, phase: Hosting): void {
  const { record, offer } = phase;
  const { lobby } = record;
  const isGone = (key: Hex): boolean => seatOf(lobby, key) === undefined;
  if (lobby.contributors?.some(isGone)) {
    next.phase = { ...phase, offer: undefined };
    amend(next, { keys: undefined, lobby: { ...lobby, contributors: undefined } });
  } else if (offer && isGone(offer.from)) next.phase = { ...phase, offer: undefined };
}
