export function describeWinners(winners: readonly number[]): string {
  if (winners.length === 0) return 'No winner yet';
  return winners.length === 1 ? `Seat ${winners[0]} wins` : `Seats ${winners.join(' and ')} share the result`;
}
