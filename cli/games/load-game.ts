import { existsSync, readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUILD_FOLDER, DIST_FOLDER, GAMES_FOLDER, RUNS_FROM_SOURCE } from '../files/package-paths.ts';
import { UsageError } from '../terminal/errors.ts';
import { enableTypeScript } from './enable-typescript.ts';

export interface GameFolder {
  name: string;
  /** Holds rules.ts, and perhaps the other parts, circuits/ and keys/. */
  folder: string;
  /** Where the game's referee and circuits are built. */
  buildFolder: string;
  builtIn: boolean;
}

/** A kept edition's modules. */
export interface BundledGame {
  readonly folder: string;
  readonly parts: Partial<Record<GamePart, string>>;
}

export type GameSource = GameFolder | BundledGame;

/** The modules of a game. Only `rules` must exist. */
export const GAME_PARTS = ['rules', 'secrets', 'bot', 'notation', 'guide', 'view'] as const;
export type GamePart = (typeof GAME_PARTS)[number];

/** The games that come with the package. COUNTERSIGN_GAMES=a,b narrows the list. */
export function builtInGames(): GameFolder[] {
  return (process.env.COUNTERSIGN_GAMES?.split(',').filter(Boolean).sort() ?? builtInNames()).map(findGame);
}

/** Finds a built-in game by its name, or any other by its folder. */
export function findGame(nameOrFolder: string): GameFolder {
  const names = builtInNames();
  const folder = names.includes(nameOrFolder) ? join(GAMES_FOLDER, nameOrFolder) : resolve(nameOrFolder);
  if (!existsSync(join(folder, 'rules.ts'))) {
    throw new UsageError(
      `"${nameOrFolder}" is not a game. Name ${names.join(', ')}, or a folder with a rules.ts.`,
    );
  }
  const name = basename(folder);
  const builtIn = folder === join(GAMES_FOLDER, name);
  const buildFolder = builtIn ? join(BUILD_FOLDER, 'games', name) : join(folder, 'build');
  return { name, folder, buildFolder, builtIn };
}

/** The file of a part, if the game has that part. */
export function gamePartFile(game: GameSource, part: GamePart): string | undefined {
  if ('parts' in game) return game.parts[part] && join(game.folder, game.parts[part]);
  const file = join(game.folder, `${part}.ts`);
  return existsSync(file) ? file : undefined;
}

export const rulesFileOf = ({ folder }: GameFolder): string => join(folder, 'rules.ts');

export function gamePartFiles(game: GameFolder): string[] {
  return GAME_PARTS.flatMap((part) => gamePartFile(game, part) ?? []);
}

/** Imports a part's module, if the game has that part. */
export async function importGamePart<Module>(game: GameSource, part: GamePart): Promise<Module | undefined> {
  const source = gamePartFile(game, part);
  if (!source) return undefined;
  if ('parts' in game) return import(pathToFileURL(source).href);
  if (!game.builtIn) await enableTypeScript();
  const compiled = game.builtIn && !RUNS_FROM_SOURCE;
  return import(pathToFileURL(compiled ? join(DIST_FOLDER, 'games', game.name, `${part}.js`) : source).href);
}

export function builtInNames(): string[] {
  return readdirSync(GAMES_FOLDER)
    .filter((name) => existsSync(join(GAMES_FOLDER, name, 'rules.ts')))
    .sort();
}
