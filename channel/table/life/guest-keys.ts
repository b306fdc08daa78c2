// A guest's part in a table's own keys. The host checks each offer before it hands it on, so any fault is the host's.
import { type KeyChain, startsWith } from '../../../src/proving/table-keys/key-chain.ts';
import type { Start } from '../../model/table-record.ts';
import { refusal } from './checks.ts';
import { type NextLife, tell } from './draft.ts';
import {
  endsInOwn,
  FAULT_WORDS,
  holdsOwn,
  isChainOf,
  keyChainId,
  keysMessage,
  needsOwnKeys,
} from './keys.ts';
import { callOff } from './leaving.ts';
import type { KeysDone, PhaseNamed } from './life.ts';

type Seated = PhaseNamed<'seated'>;

/** The host may yet take an offer that was made before the last. */
const OFFERS_REMEMBERED = 16;
const LACKS_OWN = 'leave out your contribution';

function refuseKeys(next: NextLife, { seats }: Seated, problem: string): void {
  const host = seats.find(({ kind }) => kind === 'host')?.name || 'The host';
  callOff(next, refusal(`${host} sent keys that ${problem}.`));
}

/** The terms are checked only once the keys that they name are, and those hold this client's contribution. */
export function startOnceKeyed(next: NextLife, phase: Seated, start: Start): void {
  const { record, meeting, proposal, seats, offer } = phase;
  const { terms } = start;
  if (needsOwnKeys(record) && !terms.deltas)
    callOff(
      next,
      refusal('The terms name keys that you have not added to. The host needs the newest version.'),
    );
  else if (needsOwnKeys(record) && !record.keys) refuseKeys(next, phase, LACKS_OWN);
  else if (isChainOf(terms, record.keys))
    next.phase = { name: 'checking', record, start, meeting, proposal, seats };
  else
    next.phase = {
      ...phase,
      early: start,
      offer: offer && isChainOf(terms, offer.chain) ? offer : undefined,
    };
}

export function hearChain(next: NextLife, phase: Seated, chain: KeyChain): void {
  const { record, meeting, offer, early } = phase;
  const { keys } = record;
  if (!needsOwnKeys(record) || (offer && startsWith(offer.chain.contributions, chain.contributions))) return;
  if (keys && startsWith(keys.contributions, chain.contributions)) {
    const isOfferLost = endsInOwn(record) && chain.contributions.length === keys.contributions.length - 1;
    if (isOfferLost && !early) tell(next, keysMessage(keys), [meeting.hostKey]);
  } else if (!early || isChainOf(early.terms, chain)) {
    next.phase = { ...phase, offer: { chain, from: meeting.hostKey } };
  }
}

export function guestKeysDone(next: NextLife, phase: Seated, { offer, result }: KeysDone): void {
  if (!offer || offer !== phase.offer) return;
  const { record, meeting, seats, early } = phase;
  if (typeof result === 'string') return void refuseKeys(next, phase, FAULT_WORDS[result]);
  const hasAdded = result.contributions.length > offer.chain.contributions.length;
  if (!holdsOwn(record, result) && !hasAdded) return void refuseKeys(next, phase, LACKS_OWN);
  const earlier = record.guest?.contributed ?? [];
  const contributed = hasAdded ? [...earlier, keyChainId(result)].slice(-OFFERS_REMEMBERED) : earlier;
  const guest = { ...record.guest, seats, contributed };
  const seated: Seated = {
    ...phase,
    offer: undefined,
    record: { ...record, version: 2, keys: result, guest },
  };
  next.phase = seated;
  if (early) startOnceKeyed(next, seated, early);
  else if (hasAdded) tell(next, keysMessage(result), [meeting.hostKey]);
}
