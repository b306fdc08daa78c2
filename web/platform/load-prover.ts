import { manifest } from 'virtual:countersign';
import type { Prover } from '../../src/proving/index.ts';
import { loadBrowserProver } from '../../src/proving/index.ts';
import { loadKit } from './catalogue.ts';
import { keyDownload } from './key-download.ts';

const provers = new Map<string, Promise<Prover>>();

async function download(name: string): Promise<Prover> {
  try {
    const { game } = await loadKit(name);
    return await loadBrowserProver(game, manifest.games[name].keys, (share) => {
      keyDownload.value = share;
    });
  } catch (error) {
    provers.delete(name);
    throw error;
  } finally {
    keyDownload.value = undefined;
  }
}

/** One prover a game, shared by all of its tables. */
export function loadProver(name: string): Promise<Prover> {
  const prover = provers.get(name) ?? download(name);
  provers.set(name, prover);
  return prover;
}
