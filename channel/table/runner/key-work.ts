import type { KeysDone, KeysJob } from '../life/life.ts';
import { type GameLoader, withoutTableKeys } from './load-game.ts';

/** Checks a chain and adds to it, as the job asks. A secret is never applied to points that have not been checked. */
export async function workOnKeys(load: GameLoader, { proposal, offer, adds }: KeysJob): Promise<KeysDone> {
  const ceremony = (await load(proposal)).prover?.ceremony;
  if (!ceremony) throw withoutTableKeys();
  const fault = offer && (await ceremony.check(offer.chain));
  const result = fault ?? (offer && !adds ? offer.chain : await ceremony.contribute(offer?.chain));
  return { job: 'keys', offer, result };
}
