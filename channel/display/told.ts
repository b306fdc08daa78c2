// What every stage's wording is made from.
import {
  countSeats,
  has,
  NOBODY,
  only,
  type Seat,
  type SeatSet,
  seatList,
  union,
  without,
} from '../../src/index.ts';
import type { Standing } from '../model/standing.ts';
import { forfeitText, namesOf } from './outcome-words.ts';
import { duration, ether } from './units.ts';

export interface Wording {
  readonly headline: string;
  readonly detail?: string;
  readonly tone?: 'turn' | 'alert' | 'won' | 'over';
  readonly isBusy?: boolean;
}

export interface Reader {
  /** Milliseconds since 1970. */
  readonly now: number;
  /** With several people at one device, the one who holds it. */
  readonly seat?: Seat;
  /** The score of the game's last position, where the reader has seen that one. */
  readonly score?: readonly number[];
}

/** A standing with what most of its sentences need. */
export interface Told extends Standing, Reader {
  /** The seats of the people here, and the awaited seats that are not theirs. */
  readonly own: SeatSet;
  readonly others: SeatSet;
  readonly isCrowded: boolean;
  /** The time until the deadline, on a clock's face. */
  readonly left: string;
}

export const setOf = (seats: readonly Seat[]): SeatSet => seats.map(only).reduce(union, NOBODY);
export const sentences = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(' ');
export const are = (seats: SeatSet): string => (countSeats(seats) > 1 ? 'are' : 'is');

/** What happens to seats that let their time on chain run out. */
export const ifLate = ({ isCrowded }: Told): string =>
  isCrowded ? 'the game goes on without them' : 'they forfeit';

/** Whether closing the page now would cost something, or keep a move from the others. */
export function mustStay({ risk, returnWithin, delivery, stage, isSending = false }: Standing): boolean {
  if (!risk) return false;
  return returnWithin === undefined || delivery === 'unsent' || stage === 'claiming' || isSending;
}

/** Why the page must stay open, or by when to be back; empty when it is safe to leave for good. */
export function riskText(standing: Standing): string {
  const { risk, money, returnWithin } = standing;
  const atStake = money?.atStake ? `your ${ether(money.atStake)}` : 'your stake';
  if (risk && returnWithin && !mustStay(standing)) {
    const loss = risk === 'others' ? 'the others must wait' : `you can lose ${money ? atStake : 'the game'}`;
    return `Open this site again within ${duration(returnWithin)}, or ${loss}.`;
  }
  if (risk === 'stake') return `Keep this page open: if you stay away past your time, you lose ${atStake}.`;
  if (risk === 'game') return 'Keep this page open: if you stay away past your time, you lose the game.';
  if (risk === 'bots')
    return `Keep this page open: your bots play from here${money ? `, and would forfeit ${atStake}` : ''}.`;
  return risk === 'others' ? 'Keep this page open until the others have heard from you.' : '';
}

/** Where the last move is, while someone is away. */
export function deliveryText(told: Told, what = 'Your move'): string {
  const { delivery, away, out, own } = told;
  const who = namesOf(told, without(away, union(out, own)));
  if (delivery === 'unsent') return `${what} hasn’t left this device. Keep this page open until it has.`;
  if (!delivery || !who) return '';
  return delivery === 'mailed' ? `${what} waits at the server for ${who}.` : `${what} has reached ${who}.`;
}

export function ownTurn({ step, toChoose, mine, names, seat }: Told): string {
  const chooser = seat !== undefined && has(toChoose, seat) ? seat : seatList(toChoose)[0];
  if (mine.length > 1) return `${names[chooser]} to ${step === 'seal' ? 'plan' : 'move'}`;
  return step === 'seal' ? 'Make your plan' : 'Your move';
}

/** What other seats have done that is not on the board. */
export function news(told: Told): string {
  const { forfeit, step, toChoose, resigned, own } = told;
  const undone = step === 'seal' && toChoose !== NOBODY ? ', so any plan that was sealed is open again' : '';
  const resigning = without(resigned, own);
  return sentences(
    forfeit && `${forfeitText(told, forfeit)}${undone}.`,
    resigning !== NOBODY && `${namesOf(told, resigning)} resigned, which counts from their next turn.`,
  );
}
