import type { Report } from '../build/stage.ts';
import { type DeployedDevnet, withDevnet } from '../devnet/with-devnet.ts';
import type { GameFolder } from '../games/load-game.ts';
import { type BotGame, type FinishedGame, playBotGame } from './bot-game.ts';
import { devnetTable } from './devnet-table.ts';
import { type KeyedProver, makeTableKeys } from './table-keys.ts';

/** Plays a game between bots on a devnet of its own. A staked table first makes its own proving keys. */
export function playOnDevnet(
  folder: GameFolder,
  plan: BotGame,
  stake: bigint,
  report: Report,
): Promise<FinishedGame> {
  const { name } = plan.kit.game;
  async function play(devnet: DeployedDevnet): Promise<FinishedGame> {
    const { prover, deltas }: KeyedProver =
      stake > 0n
        ? await makeTableKeys(plan.prover, devnet.manifest.games[name].keys, plan.seats)
        : { prover: plan.prover };
    return playBotGame({
      ...plan,
      prover,
      devnet: await devnetTable(devnet, name, plan.seats, stake, deltas),
    });
  }
  return withDevnet([folder], play, report);
}
