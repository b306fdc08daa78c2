import type { Game } from '../../parts/game.ts';
import { CompileError } from '../compile-error.ts';
import type { Modules } from './modules.ts';

export function loadGame(modules: Modules, rulesFile: string): Game {
  const game = modules.load(rulesFile).default as Game | undefined;
  if (game?.position?.kind === 'struct') return game;
  throw new CompileError({ file: rulesFile, reason: 'It exports no game.', remedy: 'exportGame' });
}
