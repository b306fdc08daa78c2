import type { Manifest } from '../../channel/relay.ts';
import type { GameFolder } from '../games/load-game.ts';

/** Lets a manifest load the editions that it lists. It stays plain data to whatever copies or prints it. */
export function withLoader(manifest: Manifest, games: readonly GameFolder[]): Manifest {
  const value: Manifest['loadEdition'] = async (edition) => {
    // A server never plays, and starts sooner without the engine.
    const { findEdition, loadEdition } = await import('./load-edition.ts');
    return loadEdition(findEdition(games, edition));
  };
  return Object.defineProperty(manifest, 'loadEdition', { value });
}
