import { games } from 'virtual:countersign';
import type { Game } from '../src/game.ts';
import type { Guide } from '../src/guide.ts';
import type { GameKit } from '../src/secrets.ts';

/** A game that this page can show. */
export interface Title {
  readonly name: string;
  readonly game: Game;
  readonly guide: Guide;
  readonly hasBot: boolean;
}

export function partsOf(name: string): (typeof games)[string] {
  if (!Object.hasOwn(games, name)) {
    throw new Error(`This copy of Countersign has no game called "${name}". Open it where it is hosted.`);
  }
  return games[name];
}

export async function loadKit(name: string): Promise<GameKit> {
  const { rules, secrets } = partsOf(name);
  const [game, hidden] = await Promise.all([rules(), secrets?.()]);
  return { game: game.default, secrets: hidden?.default };
}

export async function loadTitle(name: string): Promise<Title> {
  const parts = partsOf(name);
  if (!parts.guide) throw new Error(`The game "${name}" has no guide.ts, which the page needs. Add one.`);
  const [rules, guide] = await Promise.all([parts.rules(), parts.guide()]);
  return { name, game: rules.default, guide: guide.default, hasBot: parts.bot !== undefined };
}

/** Every game that has a guide and a view, with the fewest seats and the least hidden first. */
export async function loadTitles(): Promise<Title[]> {
  const names = Object.keys(games).filter((name) => games[name].guide && games[name].view);
  const titles = await Promise.all(names.map(loadTitle));
  const circuits = ({ game }: Title): number => Object.keys(game.circuits).length;
  return titles.sort((a, b) => a.game.maxSeats - b.game.maxSeats || circuits(a) - circuits(b));
}
