import { setTimeout as sleep } from 'node:timers/promises';
import type { Player } from '../test/support/page.ts';
import { type Measurement, median } from './benchmark.ts';
import { planAtRandom, worldOfFour } from './pages/empires.ts';
import { openExchangeFloor } from './pages/exchange-floor.ts';
import { timeClick } from './pages/in-page.ts';
import { hasTime, seatAll, withSite } from './pages/site.ts';

const ROUNDS = 15;
/** Seal, reveal and roll. */
const STEPS = 3;
/** The signatures on the seals, then inputs and signatures for each of the other two steps. */
const EXCHANGES = 5;
/** Time for four pages to draw and fall idle. */
const SETTLE_MS = 300;

async function timeRound([last, ...others]: Player[]): Promise<number> {
  const [lastReady, ...readies] = await Promise.all(
    [last, ...others].map(({ page }) => page.evaluateHandle(planAtRandom, 0)),
  );
  await Promise.all(readies.map((ready) => ready.evaluate((button) => button.click())));
  await sleep(SETTLE_MS);
  return (await lastReady.evaluate(timeClick, STEPS)).shown;
}

/** Rounds of Invisible Empires between four browser profiles, in turns with a round's floor. */
export function measure(): Promise<Measurement> {
  return withSite(async ({ arriveWithDisk }) => {
    const players = await Promise.all(['Ann', 'Ben', 'Cleo', 'Dev'].map(arriveWithDisk));
    await seatAll(players, worldOfFour(false, 'A friend, by link'));
    const timeFloor = await openExchangeFloor(players, EXCHANGES);
    const [rounds, floors]: number[][] = [[], []];
    do {
      rounds.push(await timeRound(players));
      floors.push(await timeFloor(SETTLE_MS));
    } while (rounds.length < ROUNDS && hasTime(35));
    const [roundP50Ms, floorMs] = [rounds, floors].map(median);
    return {
      fields: { roundP50Ms, floorMs, rounds: rounds.length },
      figures: [
        {
          label: 'Invisible Empires, last Ready of four to a co-signed round',
          value: roundP50Ms,
          unit: 'ms',
          samples: rounds.length,
        },
        { label: "The same, against a round's floor", value: roundP50Ms / floorMs, unit: '×', atMost: 1.5 },
      ],
    };
  });
}
