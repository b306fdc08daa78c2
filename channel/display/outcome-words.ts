// How a game ended, and where its money went.
import { everyone, has, NOBODY, type SeatSet, seatList, without } from '../../src/index.ts';
import type { Ending, Forfeit } from '../model/ending.ts';
import type { Standing } from '../model/standing.ts';
import { clockFace, ether, listOf } from './units.ts';

type People = Pick<Standing, 'names' | 'mine'>;

const CALLED_OFF: Partial<Record<Ending['kind'], string>> = {
  abort: 'Game aborted',
  expired: 'The game never started',
  abandoned: 'Game called off',
};
const CAUSES: Partial<Record<Ending['kind'], string>> = {
  agreed: 'By agreement.',
  expired: 'Not everyone had signed and paid in time.',
  abandoned: 'Its rules could not finish it.',
};
const FORFEITS = {
  resigned: 'resigned',
  'timed-out': 'ran out of time',
  'put-out': 'kept the game waiting too long',
};

/** One person at the device is "You". */
export function namesOf({ names, mine }: People, seats: SeatSet): string {
  return listOf(seatList(seats).map((seat) => (mine.length === 1 && mine[0] === seat ? 'You' : names[seat])));
}

export function forfeitText(people: People & Pick<Standing, 'outOfTime'>, { seats, how }: Forfeit): string {
  const isOnTime = seats !== NOBODY && without(seats, people.outOfTime ?? NOBODY) === NOBODY;
  return `${namesOf(people, seats)} ${isOnTime ? FORFEITS['timed-out'] : how ? FORFEITS[how] : 'forfeited'}`;
}

/** For all but those who put the seats out: nothing proves that they were right. */
export function hearsayText({ mine, times, names }: Standing, seats: SeatSet): string {
  const own = mine.find((seat) => has(seats, seat));
  if (own === undefined && mine.length > 0) return '';
  const others = without(everyone(names.length), seats);
  const word = names.length > 2 ? 'the others’ word' : `${names[seatList(others)[0]]}’s word`;
  const left = own === undefined ? 0 : (times?.[own].left ?? 0);
  return `That rests on ${word}${left > 0 ? `: by this device, you had ${clockFace(left / 1000)} left` : ''}.`;
}

/** Undefined for a game that was decided. */
export function calledOffText({ kind }: Ending): string | undefined {
  return CALLED_OFF[kind];
}

/** Whether a seat has a share, but a smaller one than another. */
function isUneven(shares: readonly number[]): boolean {
  return new Set(shares.filter((share) => share > 0)).size > 1;
}

/** Who won, as the people in the seats `mine` would say it. */
export function outcomeHeadline({ names, mine }: People, ending: Ending): { text: string; hasWon: boolean } {
  const calledOff = calledOffText(ending);
  if (calledOff) return { text: calledOff, hasWon: false };
  const most = Math.max(...ending.shares);
  const winners = [...names.keys()].filter((seat) => ending.shares[seat] === most);
  if (winners.length === names.length) return { text: 'A draw', hasWon: false };
  const hasWon = winners.some((seat) => mine.includes(seat));
  if (isUneven(ending.shares))
    return {
      text: `${hasWon && mine.length === 1 && winners.length === 1 ? 'You' : listOf(winners.map((seat) => names[seat]))} came out ahead`,
      hasWon,
    };
  if (winners.length > 1)
    return { text: `${listOf(winners.map((seat) => names[seat]))} share the win`, hasWon };
  return { text: hasWon && mine.length === 1 ? 'You won' : `${names[winners[0]]} won`, hasWon };
}

/** `score` is that of the game's last position, where the caller has seen that one. */
export function causeText(standing: Standing, score?: readonly number[]): string {
  const { outcome } = standing;
  if (!outcome) return '';
  const { forfeit } = outcome;
  if (forfeit && forfeit.seats !== NOBODY) {
    const hearsay = forfeit.how === 'put-out' ? hearsayText(standing, forfeit.seats) : '';
    return `${forfeitText(standing, forfeit)}. ${hearsay}`.trim();
  }
  if (isUneven(outcome.shares)) {
    const total = outcome.shares.reduce((sum, share) => sum + share, 0);
    const parts = standing.names.map(
      (name, seat) => `${name} ${Math.round((100 * outcome.shares[seat]) / total)}%`,
    );
    return `Shares: ${parts.join(', ')}.`;
  }
  return CAUSES[outcome.kind] ?? (outcome.kind === 'rules' && score ? `${score.join(' – ')}.` : '');
}

export function payoutText({ money, outcome, names, mine, bots }: Standing): string {
  if (!money || !outcome) return '';
  const { payouts, place, owed, fixedPayout, hasMoved } = money;
  const payee = hasMoved && fixedPayout;
  const isPaid = place === 'paid';
  if (!payouts) return `Any stake that you paid is ${isPaid ? 'back in' : 'on its way back to'} your wallet.`;
  if (owed > 0n) return `${ether(owed)} is held for you, and is being collected.`;
  const held = [...mine, ...bots];
  const own = held.reduce((sum, seat) => sum + payouts[seat], 0n);
  const others = names.flatMap((name, seat) =>
    payouts[seat] > 0n && !held.includes(seat) ? `${ether(payouts[seat])} went to ${name}` : [],
  );
  const where = payee
    ? `was paid to ${payee}, the wallet that took this seat`
    : `${isPaid ? 'was paid' : 'is on its way'} to your wallet`;
  const botsWon = mine.length > 0 && bots.some((seat) => payouts[seat] > 0n);
  return [
    own > 0n && `${ether(own)} ${where}.`,
    botsWon && 'You paid your bots’ stakes, so what they win is yours.',
    others.length > 0 && `${listOf(others)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
