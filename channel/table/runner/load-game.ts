import { ClientError } from '../../model/client-error.ts';
import type { Terms } from '../../model/terms.ts';
import type { SessionParts } from '../../session/session.ts';
import { contractsOf, difference } from '../life/checks.ts';
import type { Platform } from '../platform.ts';

export type GameParts = Pick<SessionParts, 'kit' | 'prover'>;

/** The rules and the prover that the terms name. The referee's address follows from the rules. */
export async function loadGame(platform: Platform, terms: Terms): Promise<GameParts> {
  const { referee, keyHashes } = contractsOf(platform.manifest, terms.game);
  if (difference({ referee, keyHashes }, terms)) {
    const remedy = 'Open it with the build that started it, before its time runs out.';
    throw new ClientError(
      'other-rules',
      `This game was started under other rules than this build has. Nothing was signed. ${remedy}`,
    );
  }
  const kit = await platform.loadKit(terms.game);
  if (Object.keys(kit.game.circuits).length === 0) return { kit };
  if (!platform.loadProver)
    throw new ClientError('usage', 'This game has circuits. Give the client `loadProver`.');
  return { kit, prover: await platform.loadProver(terms.game) };
}
