import { nodeEd25519 } from '../channel/model/signing/node-ed25519.ts';
import { readTranscript, writeTranscript } from '../channel/transcript/format.ts';
import { LogVerifier } from '../channel/transcript/verifier.ts';
import { type Figure, type Measurement, medians } from './benchmark.ts';
import { empiresFor, type ProoflessGame, REVERSI, ZENET } from './node/proofless-games.ts';
import { countSignatures, libsodium, timeSignatures } from './node/signature-floor.ts';
import { timeGame } from './node/time-game.ts';

const LEAST_SIGNATURES = 400;

interface Rates {
  samples: number;
  signaturesPerSecond: number;
  floorPerSecond: number;
  libsodiumPerSecond: number;
}

/** From the bytes of new transcripts to their verdicts, as `countersign verify` and the page do it. */
async function ratesOf(played: ProoflessGame): Promise<Omit<Rates, 'samples'>> {
  let [signatures, productMs, floorMs, libsodiumMs] = [0, 0, 0, 0];
  while (signatures < LEAST_SIGNATURES) {
    const game = await timeGame(played);
    const file = writeTranscript(game);
    const start = performance.now();
    const { terms, entries } = readTranscript(file);
    const verifier = await LogVerifier.create({ game: played.kit.game, terms, ed25519: nodeEd25519 });
    await verifier.add(entries);
    productMs += performance.now() - start;
    if (verifier.last?.turn !== game.turns) throw new Error('A transcript was not verified to its end.');
    const { made } = countSignatures(entries);
    floorMs += timeSignatures({ made, checked: made }).checkingMs;
    libsodiumMs += timeSignatures({ made, checked: made }, await libsodium()).checkingMs;
    signatures += made;
  }
  return {
    signaturesPerSecond: (1000 * signatures) / productMs,
    floorPerSecond: (1000 * signatures) / floorMs,
    libsodiumPerSecond: (1000 * signatures) / libsodiumMs,
  };
}

function figuresOf(
  name: string,
  { signaturesPerSecond, floorPerSecond, libsodiumPerSecond, samples }: Rates,
): Figure[] {
  const value = floorPerSecond / signaturesPerSecond;
  return [
    { label: `${name}, signatures of a transcript`, value: signaturesPerSecond, unit: '/s', samples },
    { label: 'Its time, against node:crypto’s bare checks', value, unit: '×', atMost: 1.3 },
    { label: 'The same, against libsodium’s', value: libsodiumPerSecond / signaturesPerSecond, unit: '×' },
  ];
}

export async function measure(): Promise<Measurement> {
  const timed = (game: ProoflessGame): Promise<Rates> =>
    medians({ rounds: 9, warmUp: 3, seconds: 7 }, () => ratesOf(game));
  const fields = {
    reversi: await timed(REVERSI),
    zenet: await timed(ZENET),
    empiresFourSeats: await timed(empiresFor(4)),
  };
  const figures = [
    ...figuresOf('Reversi', fields.reversi),
    ...figuresOf('Zenet', fields.zenet),
    ...figuresOf('Invisible Empires, four seats', fields.empiresFourSeats),
  ];
  return { fields, figures };
}
