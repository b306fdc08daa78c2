import { portableEd25519 } from '../channel/model/signing/ed25519.ts';
import { type Figure, type Measurement, medians } from './benchmark.ts';
import { empiresFor, type ProoflessGame, REVERSI, ZENET } from './node/proofless-games.ts';
import { countSignatures, libsodium, timeSignatures } from './node/signature-floor.ts';
import { timeGame } from './node/time-game.ts';
import { timeNitroUpdate } from './peers/nitro.ts';

const LEAST_UPDATES = 200;
const NITRO_UPDATES = 20;

interface Rates {
  samples: number;
  updatesPerSecond: number;
  floorPerSecond: number;
  libsodiumPerSecond: number;
}

/** Some new games, each followed by exactly the signatures that its steps needed. */
async function ratesOf(game: ProoflessGame, leastUpdates: number): Promise<Omit<Rates, 'samples'>> {
  let [updates, productMs, floorMs, libsodiumMs] = [0, 0, 0, 0];
  while (updates < leastUpdates) {
    const { ms, turns, entries } = await timeGame(game);
    const count = countSignatures(entries);
    const [floor, own] = [timeSignatures(count), timeSignatures(count, await libsodium())];
    updates += turns;
    productMs += ms;
    floorMs += floor.makingMs + floor.checkingMs;
    libsodiumMs += own.makingMs + own.checkingMs;
  }
  const perSecond = (ms: number): number => Math.round((1000 * updates) / ms);
  return {
    updatesPerSecond: perSecond(productMs),
    floorPerSecond: perSecond(floorMs),
    libsodiumPerSecond: perSecond(libsodiumMs),
  };
}

function figuresOf(
  name: string,
  { updatesPerSecond, floorPerSecond, libsodiumPerSecond, samples }: Rates,
  atLeast: number,
): Figure[] {
  return [
    { label: `${name}, co-signed updates (store in memory)`, value: updatesPerSecond, unit: '/s', samples },
    {
      label: 'The same, against node:crypto’s bare signatures',
      value: updatesPerSecond / floorPerSecond,
      unit: '×',
      atLeast,
    },
    { label: 'The same, against libsodium’s', value: updatesPerSecond / libsodiumPerSecond, unit: '×' },
  ];
}

/** Nitro signs in JavaScript, so here the product does too, as it does on a page without WebCrypto. */
async function againstNitro(): Promise<Record<'portablePerSecond' | 'nitroPerSecond', number>> {
  const { ms, turns } = await timeGame(REVERSI, portableEd25519);
  return { portablePerSecond: (1000 * turns) / ms, nitroPerSecond: 1000 / timeNitroUpdate(NITRO_UPDATES) };
}

export async function measure(): Promise<Measurement> {
  const reversi = await medians({ rounds: 30, warmUp: 10, seconds: 8 }, () =>
    ratesOf(REVERSI, LEAST_UPDATES),
  );
  const other = (game: ProoflessGame, leastUpdates: number): Promise<Rates> =>
    medians({ rounds: 11, warmUp: 3, seconds: 6 }, () => ratesOf(game, leastUpdates));
  const zenet = await other(ZENET, LEAST_UPDATES);
  const empires = await other(empiresFor(2), 1);
  const empiresFourSeats = await other(empiresFor(4), 1);
  const peer = await medians({ rounds: 9, warmUp: 2, seconds: 6 }, againstNitro);
  return {
    fields: { ...reversi, zenet, empires, empiresFourSeats, peer },
    figures: [
      ...figuresOf('Reversi', reversi, 0.85),
      ...figuresOf('Zenet', zenet, 0.7),
      ...figuresOf('Invisible Empires, two seats', empires, 0.7),
      ...figuresOf('Invisible Empires, four seats', empiresFourSeats, 0.7),
      {
        label: 'Reversi signed in JavaScript, against nitro-protocol',
        value: peer.portablePerSecond / peer.nitroPerSecond,
        unit: '×',
        samples: peer.samples,
        atLeast: 2,
      },
    ],
  };
}
