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
const PAUSE_MS = 45;

async function timeRound([last, ...others]: Player[]): Promise<number> {
  const [lastReady, ...readies] = await Promise.all(
    [last, ...others].map(({ page }) => page.evaluateHandle(planAtRandom, 0)),
  );
  await Promise.all(readies.map((ready) => ready.evaluate((button) => button.click())));
  await sleep(SETTLE_MS);
  return (await lastReady.evaluate(timeClick, STEPS)).stored;
}

/** Rounds of Invisible Empires between four browser profiles, in turns with a move's floor and a round's own. */
export function measure(): Promise<Measurement> {
  return withSite(async ({ arrive }) => {
    const players = await Promise.all(['Ann', 'Ben', 'Cleo', 'Dev'].map((name) => arrive(name)));
    await seatAll(players, worldOfFour(false, 'A friend, by link'));
    const timeMoveFloor = await openExchangeFloor(players.slice(0, 2), 1);
    const timeRoundFloor = await openExchangeFloor(players, EXCHANGES);
    const [rounds, moveFloors, roundFloors]: number[][] = [[], [], []];
    do {
      rounds.push(await timeRound(players));
      roundFloors.push(await timeRoundFloor(SETTLE_MS));
      for (let run = 0; run < 3; run++) moveFloors.push(await timeMoveFloor(PAUSE_MS));
    } while (rounds.length < ROUNDS && hasTime(35));
    const [roundP50Ms, floorMs, roundFloorMs] = [rounds, moveFloors, roundFloors].map(median);
    return {
      fields: { roundP50Ms, floorMs, roundFloorMs, rounds: rounds.length },
      figures: [
        {
          label: 'Invisible Empires, last Ready of four to a co-signed round',
          value: roundP50Ms,
          unit: 'ms',
        },
        { label: "The same, against a move's floor", value: roundP50Ms / floorMs, unit: '×', atMost: 5 },
        { label: "A round's own floor, against a move's", value: roundFloorMs / floorMs, unit: '×' },
      ],
    };
  });
}
