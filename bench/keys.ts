import { parseEther } from 'viem';
import type { Player } from '../test/support/page.ts';
import { type Measurement, medians } from './benchmark.ts';
import { withSite } from './pages/site.ts';

const BUDGET_MS = 3000;

/** From the guest's click on an invitation until both boards are in play. */
async function timeStart([host, guest]: Player[], game: string): Promise<number> {
  const link = await host.host({ game, pick: { Stake: '1 ETH' } });
  // The host contributes while its link is on its way.
  if (game === 'zenet') await host.sees('a part from 1 of 2 seats');
  await guest.page.goto(link);
  await guest.button(/^Accept/).waitFor();
  const startedAt = performance.now();
  await guest.accept();
  await Promise.all([host, guest].map((player) => player.reaches('playing')));
  return performance.now() - startedAt;
}

/** Staked Zenet, which makes keys, in turns with staked Reversi, which has none. All of the difference counts. */
export function measure(): Promise<Measurement> {
  return withSite(async ({ arriveWithDisk, server }) => {
    const players = await Promise.all(['Ann', 'Ben'].map(arriveWithDisk));
    for (const player of players) await server.fund(await player.address(), parseEther('100'));
    const fields = await medians({ rounds: 3, seconds: 22 }, async () => {
      const [zenetMs, reversiMs] = [await timeStart(players, 'zenet'), await timeStart(players, 'reversi')];
      return { addedMs: zenetMs - reversiMs, zenetMs, reversiMs };
    });
    return {
      fields,
      figures: [
        {
          label: 'Accepting staked Zenet to a board in play',
          value: fields.zenetMs,
          unit: 'ms',
          samples: fields.samples,
        },
        {
          label: 'What a table’s own keys add to that',
          value: fields.addedMs,
          unit: 'ms',
          atMost: BUDGET_MS,
        },
      ],
    };
  });
}
