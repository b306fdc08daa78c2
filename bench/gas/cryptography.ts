import { keccak_256 } from '@noble/hashes/sha3.js';
import { withEd25519Hint } from '../../channel/chain/ed25519-hint.ts';
import { portableEd25519 } from '../../channel/model/signing/ed25519.ts';
import zenet from '../../games/zenet/rules.ts';
import type { Witness } from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { startLibraryHarness } from '../../test/contracts/library-harness.ts';
import { proverFor } from '../../test/support/circuit-prover.ts';
import { zenetSteps } from '../../test/support/zenet-steps.ts';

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

/** A real proof of Zenet's `move`, its circuit with the most signals. */
export async function measureGroth16(): Promise<{ groth16: number; groth16Precompiles: number }> {
  const inputs = [...zenetSteps(CHANNEL, 1)].flatMap(({ prepared }) => prepared);
  const [{ claim, seat, witness }] = inputs.filter((input) => input.claim.circuit === 'move');
  const bound = bindClaim(claim, CHANNEL, seat);
  const prover = await proverFor('zenet');
  const key = prover.keys[Object.keys(zenet.circuits).indexOf(claim.circuit)];
  const proof = await prover.prove(bound, witness as Witness);
  return {
    groth16: await verifyGas('Groth16', [[key, proof, bound.signals]]),
    groth16Precompiles: PAIRING_GAS + SIGNAL_GAS * bound.signals.length,
  };
}
