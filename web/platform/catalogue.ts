import { games } from 'virtual:countersign';
import type { Game, GameKit, Guide } from '../../src/index.ts';

/** A game that this page can show. */
export interface Title {
  readonly name: string;
  readonly game: Game;
  readonly guide: Guide;
}

type Given = (typeof games)[string];
type Parts = Required<Omit<Given, 'secrets'>> & Pick<Given, 'secrets'>;

/** A game's own parts, and a general one for each that it leaves out. */
export function partsOf(name: string): Parts {
  if (!Object.hasOwn(games, name)) {
    throw new Error(`This copy of Countersign has no game called "${name}". Open it where it is hosted.`);
  }
  const general =
    <Part>(make: (kit: GameKit) => Promise<Part>) =>
    async (): Promise<{ default: Part }> => ({ default: await make(await loadKit(name)) });
  return {
    bot: general(async (kit) => (await import('./general-parts.ts')).generalBot(kit)),
    guide: general(async ({ game }) => (await import('./general-parts.ts')).defineGuide(game)),
    notation: general(async ({ game }) => (await import('./general-parts.ts')).generalNotation(game)),
    view: general(async (kit) => (await import('../../src/general/view.ts')).generalView(kit)),
    ...games[name],
  };
}

export async function loadKit(name: string): Promise<GameKit> {
  const { rules, secrets } = partsOf(name);
  const [game, hidden] = await Promise.all([rules(), secrets?.()]);
  return { game: game.default, secrets: hidden?.default };
}

export async function loadTitle(name: string): Promise<Title> {
  const parts = partsOf(name);
  const [rules, guide] = await Promise.all([parts.rules(), parts.guide()]);
  return { name, game: rules.default, guide: guide.default };
}

/** Every game, with the fewest seats and the least hidden first. */
export async function loadTitles(): Promise<Title[]> {
  const titles = await Promise.all(Object.keys(games).map(loadTitle));
  const circuits = ({ game }: Title): number => Object.keys(game.circuits).length;
  return titles.sort((a, b) => a.game.maxSeats - b.game.maxSeats || circuits(a) - circuits(b));
}
