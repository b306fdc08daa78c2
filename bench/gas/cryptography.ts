import { keccak_256 } from '@noble/hashes/sha3.js';
import { withEd25519Hint } from '../../channel/chain/ed25519-hint.ts';
import { portableEd25519 } from '../../channel/keys/ed25519.ts';
import bot from '../../games/zenet/bot.ts';
import zenet from '../../games/zenet/rules.ts';
import secrets from '../../games/zenet/secrets.ts';
import { knowledgeOf, type Prepared, prepareAutomatic, prepareChoice } from '../../src/engine/prepare.ts';
import { awaitedSeats } from '../../src/engine/steps.ts';
import {
  type Bot,
  type GameKit,
  openingPosition,
  playStep,
  type StepInput,
  seatList,
  seededEntropy,
  seededRandom,
  type Witness,
} from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { startLibraryHarness } from '../../test/contracts/library-harness.ts';
import { proverFor } from '../../test/support/circuit-prover.ts';

const SIGNATURES = 16;
const CHANNEL = 1n;
/** What the precompiles charge for four pairs, and for one multiplication and addition (EIP-1108). */
const PAIRING_GAS = 181_000;
const SIGNAL_GAS = 6_150;

/** The most that a library's `verify` takes over these arguments, without the call around it. */
async function verifyGas(library: string, cases: unknown[][]): Promise<number> {
  const harness = await startLibraryHarness(library);
  try {
    const answers = await Promise.all(
      cases.map((args) => harness.call(`${library}Harness`, 'verify', ...args)),
    );
    const results = answers as [valid: boolean, gas: bigint][];
    if (!results.every(([valid]) => valid)) throw new Error(`${library} refuses what it should accept.`);
    return Math.max(...results.map(([, gas]) => Number(gas)));
  } finally {
    await harness.stop();
  }
}

export async function measureEd25519(): Promise<number> {
  const cases = Array.from({ length: SIGNATURES }, async (_, seed) => {
    const { publicKey, sign } = await portableEd25519.signer(keccak_256(Uint8Array.of(seed)));
    const digest = keccak_256(publicKey);
    return [publicKey, digest, withEd25519Hint(publicKey, digest, await sign(digest))];
  });
  return verifyGas('Ed25519', await Promise.all(cases));
}

/** Plays a seeded game of Zenet up to the first move that needs the `move` circuit, which has the most signals. */
function firstProvenMove(): Prepared & { seat: number } {
  const kit = { game: zenet, secrets } as GameKit;
  const [entropy, random, kept] = [seededEntropy(1), seededRandom(1), new Map<bigint, Uint8Array>()];
  for (let position = openingPosition(kit.game, {}, 2); ; ) {
    const inputs: StepInput[] = [];
    for (const seat of seatList(awaitedSeats(kit.game, position))) {
      const standpoint = { kit, channel: CHANNEL, position, seat, secrets: kept };
      const prepared =
        prepareAutomatic(standpoint, entropy) ??
        prepareChoice(standpoint, (bot as Bot).choose(knowledgeOf(standpoint), 1, random), entropy);
      if ('refused' in prepared) throw new Error(`The bot's move is refused: ${prepared.refused}.`);
      if (prepared.claim.circuit === 'move') return { ...prepared, seat };
      for (const { commitment, bytes } of prepared.secrets) kept.set(commitment, bytes);
      inputs[seat] = prepared.input;
    }
    position = playStep(kit.game, position, inputs).after;
  }
}

export async function measureGroth16(): Promise<{ groth16: number; groth16Precompiles: number }> {
  const { claim, seat, witness } = firstProvenMove();
  const bound = bindClaim(claim, CHANNEL, seat);
  const prover = await proverFor('zenet');
  const key = prover.keys[Object.keys(zenet.circuits).indexOf(claim.circuit)];
  const proof = await prover.prove(bound, witness as Witness);
  return {
    groth16: await verifyGas('Groth16', [[key, proof, bound.signals]]),
    groth16Precompiles: PAIRING_GAS + SIGNAL_GAS * bound.signals.length,
  };
}
