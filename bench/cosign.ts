import { type Figure, type Measurement, medians } from './benchmark.ts';
import { empiresFor, type ProoflessGame, REVERSI, ZENET } from './node/proofless-games.ts';
import { countSignatures, timeSignatures } from './node/signature-floor.ts';
import { timeGame } from './node/time-game.ts';
import { timeNitroUpdate } from './peers/nitro.ts';

const LEAST_UPDATES = 200;
const NITRO_UPDATES = 4;

interface Rates {
  updatesPerSecond: number;
  floorPerSecond: number;
}

/** Some new games, each followed by exactly the signatures that its steps needed. */
async function ratesOf(game: ProoflessGame, leastUpdates: number): Promise<Rates> {
  let [updates, productMs, floorMs] = [0, 0, 0];
  while (updates < leastUpdates) {
    const { ms, turns, entries } = await timeGame(game);
    const { makingMs, checkingMs } = timeSignatures(countSignatures(entries));
    updates += turns;
    productMs += ms;
    floorMs += makingMs + checkingMs;
  }
  const perSecond = (ms: number): number => Math.round((1000 * updates) / ms);
  return { updatesPerSecond: perSecond(productMs), floorPerSecond: perSecond(floorMs) };
}

function figuresOf(name: string, { updatesPerSecond, floorPerSecond }: Rates, atLeast: number): Figure[] {
  return [
    { label: `${name}, co-signed updates`, value: updatesPerSecond, unit: '/s' },
    { label: 'The same, against its floor', value: updatesPerSecond / floorPerSecond, unit: '×', atLeast },
  ];
}

export async function measure(): Promise<Measurement> {
  const reversi = await medians({ rounds: 30, warmUp: 10, seconds: 10 }, async () => ({
    ...(await ratesOf(REVERSI, LEAST_UPDATES)),
    nitroPerSecond: Math.round(1000 / timeNitroUpdate(NITRO_UPDATES)),
  }));
  const other = (game: ProoflessGame, leastUpdates: number): Promise<Rates> =>
    medians({ rounds: 11, warmUp: 3, seconds: 6 }, () => ratesOf(game, leastUpdates));
  const zenet = await other(ZENET, LEAST_UPDATES);
  const empires = await other(empiresFor(2), 1);
  const empiresFourSeats = await other(empiresFor(4), 1);
  const lead = reversi.updatesPerSecond / reversi.nitroPerSecond;
  return {
    fields: { ...reversi, zenet, empires, empiresFourSeats },
    figures: [
      ...figuresOf('Reversi', reversi, 0.75),
      { label: 'The same, against nitro-protocol', value: lead, unit: '×', atLeast: 20 },
      ...figuresOf('Zenet', zenet, 0.6),
      ...figuresOf('Invisible Empires, two seats', empires, 0.6),
      ...figuresOf('Invisible Empires, four seats', empiresFourSeats, 0.6),
    ],
  };
}
