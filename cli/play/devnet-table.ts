import type { Hex } from 'viem';
import { keccak256 } from 'viem/utils';
import { type ChainPort, connectChain } from '../../channel/chain.ts';
import {
  addressOf,
  createIdentity,
  type LocalPlan,
  type SeatRecord,
  withDeltas,
} from '../../channel/local.ts';
import type { DeployedDevnet } from '../devnet/with-devnet.ts';

/** Long enough that only the moved clock, never a slow machine, runs a window out. */
const WINDOW = 3600;
const GAS_MONEY = 10n ** 19n;

/** A devnet as a table of bots needs it. */
export interface DevnetTable extends Pick<LocalPlan, 'terms' | 'payouts'> {
  /** Seconds that a bot waits before it opens a dispute. */
  readonly patience: number;
  portFor(record: SeatRecord): Promise<ChainPort>;
  /** Moves the clock by a part of a window, so that no seat's chance is skipped. */
  passTime(): Promise<unknown>;
}

export async function devnetTable(
  devnet: DeployedDevnet,
  game: string,
  seats: number,
  stake: bigint,
  deltas?: readonly Hex[],
): Promise<DevnetTable> {
  const { manifest, chainId } = devnet;
  const { referee } = manifest.games[game];
  const keys = withDeltas(manifest.games[game].keys, deltas);
  const chain = connectChain({ rpcUrl: devnet.rpc });
  const payouts = Array.from({ length: seats }, () => addressOf(createIdentity().account));
  // Like a player's purse, each payout address already exists.
  for (const payout of payouts) await devnet.fund(payout, 1n);
  return {
    payouts,
    patience: WINDOW / 6,
    terms: {
      chainId,
      adjudicator: manifest.adjudicator.address,
      referee: referee.address,
      keyHashes: keys.map((key) => keccak256(key)),
      ...(deltas && { deltas }),
      fundingDeadline: (await chain.now()) + WINDOW,
      refuteWindow: WINDOW,
      moveWindow: WINDOW,
      stake,
    },
    async portFor({ terms, identity, seat }: SeatRecord): Promise<ChainPort> {
      await devnet.fund(terms.seats[seat].account, stake + GAS_MONEY);
      return chain.port({ terms, keys, account: identity.account });
    },
    passTime: async () => devnet.advanceTime(WINDOW / 3),
  };
}
