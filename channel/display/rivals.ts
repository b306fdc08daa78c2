// How a player has done against the same people, from the list of games.
import type { Standing } from '../model/standing.ts';
import type { GameSummary } from '../model/summary.ts';
import { calledOffText } from './outcome-words.ts';

export type ListedGame = Pick<GameSummary, 'id' | 'standing'>;

export interface Rivalry {
  readonly won: number;
  readonly drawn: number;
  readonly lost: number;
}

/** None for a game that is running, or was called off. */
function sharesIn({ outcome }: Standing): readonly number[] | undefined {
  return outcome && !calledOffText(outcome) ? outcome.shares : undefined;
}

function pointsIn(standing: Standing): number[] {
  const shares = sharesIn(standing);
  if (!shares) return standing.names.map(() => 0);
  const isBest = shares.map((share) => share === Math.max(...shares));
  const each = isBest.filter(Boolean).length > 1 ? 0.5 : 1;
  return isBest.map((best) => (best ? each : 0));
}

/** By seat of `game`: a point for each win, and a half for a shared one, in it and the games that it is a rematch of. */
function seriesPoints(game: ListedGame, games: readonly ListedGame[]): number[] {
  const before = games.find(({ standing }) => standing.nextTable === game.id);
  const earlier = before ? seriesPoints(before, games) : [];
  // A rematch moves everyone round by one seat.
  return pointsIn(game.standing).map((points, seat) => points + (earlier.at(seat - 1) ?? 0));
}

/** Such as "Series: Ann 1½, Ben ½". Empty until a game has been decided. */
export function seriesText(game: ListedGame, games: readonly ListedGame[]): string {
  const points = seriesPoints(game, games);
  const written = (count: number): string => `${count}`.replace(/(^0)?\.5$/, '½');
  const scores = points.map((count, seat) => `${game.standing.names[seat]} ${written(count)}`);
  return points.some(Boolean) ? `Series: ${scores.join(', ')}` : '';
}

/** By name, since keys are new in each game. Only games that one person played at this device count. */
export function rivalries(games: readonly ListedGame[]): Map<string, Rivalry> {
  const found = new Map<string, Rivalry>();
  for (const { standing } of games) {
    const shares = sharesIn(standing);
    const [own, ...partners] = standing.mine;
    if (!shares || own === undefined || partners.length > 0) continue;
    for (const [seat, name] of standing.names.entries()) {
      // Two who both lost to a third have settled nothing.
      if (seat === own || shares[seat] + shares[own] === 0) continue;
      const result = shares[own] > shares[seat] ? 'won' : shares[own] < shares[seat] ? 'lost' : 'drawn';
      const before = found.get(name) ?? { won: 0, drawn: 0, lost: 0 };
      found.set(name, { ...before, [result]: before[result] + 1 });
    }
  }
  return found;
}

export function rivalryText({ won, drawn, lost }: Rivalry): string {
  return `${won} won, ${drawn > 0 ? `${drawn} drawn, ` : ''}${lost} lost`;
}
