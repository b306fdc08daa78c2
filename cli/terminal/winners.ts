import { calledOffText, causeText, type Standing } from '../../channel/transcript.ts';
import { seatList, seatsWith } from '../../src/index.ts';

/** The seats that get a share, going by the result that the game has reached. */
export function winnersOf({ outcome, expected }: Standing): readonly number[] {
  return seatList(seatsWith((outcome ?? expected?.outcome)?.shares ?? []));
}

/** Such as "Seat 0 wins". */
export function describeWinners(standing: Standing): string {
  const winners = winnersOf(standing);
  if (winners.length === 0 && !standing.outcome) return 'No winner yet';
  const decided =
    winners.length === 1 ? `Seat ${winners[0]} wins` : `Seats ${winners.join(' and ')} share the result`;
  return (standing.outcome && calledOffText(standing.outcome)) ?? decided;
}

/** Players' names are left out, since they come from outside. */
export function describeCause(standing: Standing): string {
  if (standing.expected) return 'That is not final: the chain has not paid it.';
  return causeText({ ...standing, mine: [], names: standing.names.map((_, seat) => `Seat ${seat}`) });
}
