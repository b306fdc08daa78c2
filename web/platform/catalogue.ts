import { editions, type GivenParts, games } from 'virtual:countersign';
import {
  type Game,
  type GameKit,
  type Guide,
  isOver,
  kitOf,
  type Options,
  type Position,
  resolveOptions,
} from '../../src/index.ts';
import { styledView } from './styled-view.ts';

/** A game that this page can show. */
export interface Title {
  /** The game's name, or the id of one of its earlier editions. */
  readonly name: string;
  readonly game: Game;
  readonly guide: Guide;
}

type Parts = Required<Omit<GivenParts, 'secrets'>> & Pick<GivenParts, 'secrets'>;

function givenParts(name: string): GivenParts {
  if (Object.hasOwn(games, name)) return games[name];
  if (!Object.hasOwn(editions, name)) throw noSuchGame(name);
  const { parts, styles } = editions[name];
  const { view } = parts;
  if (!view || !styles) return parts;
  return {
    ...parts,
    view: async () => ({ default: styledView((await view()).default, (await styles()).default) }),
  };
}

function noSuchGame(name: string): Error {
  return new Error(`This copy of Countersign has no game called "${name}". Open it where it is hosted.`);
}

/** A game's own parts, and a general one for each that it leaves out. */
export function partsOf(name: string): Parts {
  const general =
    <Part>(make: (kit: GameKit) => Promise<Part>) =>
    async (): Promise<{ default: Part }> => ({ default: await make(await loadKit(name)) });
  return {
    bot: general(async (kit) => (await import('./general-parts.ts')).generalBot(kit)),
    guide: general(async ({ game }) => (await import('./general-parts.ts')).defineGuide(game)),
    notation: general(async ({ game }) => (await import('./general-parts.ts')).generalNotation(game)),
    view: general(async (kit) => {
      const [{ generalView }, { guide }] = await Promise.all([
        import('../../src/general/view.ts'),
        loadTitle(name),
      ]);
      return generalView(kit, guide.hints);
    }),
    ...givenParts(name),
  };
}

export async function loadKit(name: string): Promise<GameKit> {
  const { rules, secrets } = partsOf(name);
  const [game, hidden] = await Promise.all([rules(), secrets?.()]);
  return kitOf({ game: game.default, secrets: hidden?.default });
}

/** For a name that comes from a link or a host, who must not pick an earlier edition with it. */
export async function loadNewestKit(name: string): Promise<GameKit> {
  if (!Object.hasOwn(games, name)) throw noSuchGame(name);
  // The invitation is shown in the guide's words, as soon as the rules have been checked.
  void Promise.allSettled([partsOf(name).guide()]);
  return loadKit(name);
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

/** The options that the page offers first. */
export function suggestedOptions({ game, guide }: Title): Options {
  const suggested = Object.entries(guide.options ?? {}).flatMap(([name, words]) =>
    words.suggested === undefined ? [] : [[name, words.suggested]],
  );
  return resolveOptions(game.options, Object.fromEntries(suggested));
}

/** By seat. There is none for a game that stopped before its end. */
export function finalScore({ game, guide }: Title, last?: Position): number[] | undefined {
  return last && isOver(game, last) ? guide.score(last.state, last.seats) : undefined;
}
