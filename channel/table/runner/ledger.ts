import { ClientError } from '../../model/client-error.ts';
import type { Proposal } from '../../model/proposal.ts';
import type { Ledger, Venue } from '../platform.ts';

/** Undefined for a game with no chain. Throws if the game has one, and the venue does not. */
export function ledgerFor({ ledger }: Venue, { chainId }: Pick<Proposal, 'chainId'>): Ledger | undefined {
  if (chainId === 0) return undefined;
  if (ledger) return ledger;
  throw new ClientError('unreachable', `This game is on chain ${chainId}. Start the server with that chain.`);
}
