import type { Game } from '../../src/index.ts';

/** How often players who are never online together must open a game for one turn of it. */
export function visitsText(
  { hasChance, hasSeals }: Pick<Game, 'hasChance' | 'hasSeals'>,
  seats: number,
): string {
  const automatic = 'Only one needs a decision: any open page of this site does the rest.';
  if (hasSeals) {
    // A step goes round the table twice, for inputs and for signatures, less the two ends. Rules may add a step.
    const steps = hasChance ? 3 : 2;
    const [least, most] = [steps, steps + 1].map((count) => Math.ceil((count * (2 * seats - 2)) / seats));
    return `A round takes about ${least} to ${most} visits from each player. ${automatic}`;
  }
  if (hasChance) {
    const others = seats > 2 ? 'two or three from each other player' : 'one from your opponent';
    return `A turn takes two visits from you and ${others}, since a throw needs everyone. ${automatic}`;
  }
  return seats > 2
    ? 'A move takes one visit from every player, since all sign it.'
    : 'A move takes one visit.';
}
