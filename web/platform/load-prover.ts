import { editions } from 'virtual:countersign';
import { manifest } from 'virtual:countersign/manifest';
import { loadBrowserProver, type Prover } from '../../src/proving/index.ts';
import { loadKit } from './catalogue.ts';
import { downloading } from './download.ts';
import { gamesWithKeys, keyDownload } from './key-download.ts';

const provers = new Map<string, Promise<Prover>>();

async function download(name: string): Promise<Prover> {
  try {
    const { game } = await loadKit(name);
    const { keys } = manifest.editions?.find(({ id }) => id === name) ?? manifest.games[name];
    const pack = await editions[name]?.circuits?.();
    const showProgress = (share: number): void => {
      keyDownload.value = share;
    };
    return await loadBrowserProver(game, keys, showProgress, pack?.default);
  } catch (error) {
    provers.delete(name);
    throw error;
  } finally {
    keyDownload.value = undefined;
  }
}

/** One prover an edition, shared by all of its tables. */
export function loadProver(name: string): Promise<Prover> {
  const prover = provers.get(name) ?? downloading(download(name));
  provers.set(name, prover);
  gamesWithKeys.add(name);
  return prover;
}
