import type { VNode } from 'preact';
import { DEVNET_ID } from '../../channel/index.ts';
import { type Options, resolveOptions } from '../../src/index.ts';
import { pageChain } from '../platform/client.ts';
import { useLoaded } from '../ui/use-loaded.ts';
import { DisputeWarning, type StakedGame } from './dispute-warning.tsx';
import { StorageWarning } from './storage-warning.tsx';

interface Props extends Omit<StakedGame, 'stake'> {
  readonly chainId?: number;
  /** Text while what is typed is no amount. */
  readonly stake: bigint | string;
}

/** Nothing while an option that is being typed is out of range. */
function resolved({ game }: Props['title'], typed: Options): Options | undefined {
  try {
    return resolveOptions(game.options, typed);
  } catch {
    return undefined;
  }
}

/** What a player should know before staking. Nothing, for a game with no stake. */
export function StakeRisks({ chainId, stake, title, options: typed, seats }: Props): VNode | null {
  const { value: access } = useLoaded(pageChain, []);
  if (!chainId || typeof stake === 'string' || stake === 0n) return null;
  const options = resolved(title, typed);
  return (
    <>
      <StorageWarning access={access} />
      {options && chainId !== DEVNET_ID && access?.id === chainId && (
        <DisputeWarning access={access} title={title} options={options} seats={seats} stake={stake} />
      )}
    </>
  );
}
